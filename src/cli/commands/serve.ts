import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Command, InvalidArgumentError } from 'commander';
import { MAX_ICE_SERVERS, STUN_URL, TURN_URL } from '../../net/peerjs/ice-servers.ts';
import type { IceSettings } from '../../server/ice-servers.ts';
import { serverUrls } from '../../server/server-urls.ts';
import { integerFlag, JSON_FLAG } from '../flags.ts';
import { openMapFolder } from '../map-folder.ts';
import { printJson, printLine, UnusableInput } from '../output.ts';
import { PACKAGE_ROOT } from '../package-root.ts';

const DEFAULT_PORT = 8080;
const MAX_PORT = 65_535;
const BUILT_SITE = fileURLToPath(new URL('dist/site', PACKAGE_ROOT));

interface ServeFlags {
  host?: string;
  port: number;
  site?: string;
  maps?: string;
  stun?: string[];
  turn?: string[];
  trustProxy?: boolean;
  relay: boolean;
  json?: boolean;
}

const ENVIRONMENT_HELP = `
Environment:
  COLDSNAP_TURN_SECRET     coturn's static-auth-secret; browsers get credentials that last an hour
  COLDSNAP_TURN_USERNAME   with COLDSNAP_TURN_PASSWORD: a fixed TURN login, which every visitor sees
  COLDSNAP_SITE            a folder with another build of the page`;

export function register(program: Command): void {
  program
    .command('serve')
    .description('serve the game, its signalling and a relay on one port')
    .option('--host <address>', 'address to listen on (default: all)', hostFlag)
    .option(
      '--port <number>',
      'port to listen on; 0 takes any free one',
      integerFlag(0, MAX_PORT),
      DEFAULT_PORT,
    )
    .option('--site <folder>', 'serve your own site in place of freeze tag', siteFlag)
    .option('--maps <folder>', 'offer the maps in this folder, and follow its changes')
    .option('--stun <url>', 'STUN server for the browsers (repeatable)', iceFlag(STUN_URL, 'stun'))
    .option('--turn <url>', 'TURN relay for the browsers (repeatable)', iceFlag(TURN_URL, 'turn'))
    .option('--trust-proxy', 'believe the X-Forwarded-For of a proxy on another machine')
    .option('--no-relay', 'do not carry the matches of players who cannot connect directly')
    .option(...JSON_FLAG)
    .addHelpText('after', ENVIRONMENT_HELP)
    // They are refused with their cause, which Commander cannot know.
    .allowExcessArguments()
    .action(serve);
}

/** Node takes an empty address for all of them, which is not what `--host "$UNSET"` meant. */
function hostFlag(address: string): string {
  if (address === '') throw new InvalidArgumentError('Expected an address like 127.0.0.1.');
  return address;
}

/** An empty name is the working folder, and would publish all that is in it. */
function siteFlag(folder: string): string {
  if (folder !== '' && existsSync(join(folder, 'index.html'))) return folder;
  throw new InvalidArgumentError('Expected a folder that holds an index.html.');
}

function iceFlag(pattern: RegExp, scheme: string) {
  return (url: string, earlier: string[] = []): string[] => {
    const port = Number(/:(\d+)(\?|$)/.exec(url)?.[1] ?? 1);
    if (!pattern.test(url) || port < 1 || port > MAX_PORT) {
      throw new InvalidArgumentError(`Expected an address like ${scheme}:example.com:3478.`);
    }
    if (earlier.length >= MAX_ICE_SERVERS) throw new InvalidArgumentError(`The limit is ${MAX_ICE_SERVERS}.`);
    return [...earlier, url];
  };
}

function turnSettings(urls: string[]): IceSettings['turn'] {
  const { COLDSNAP_TURN_SECRET: secret, COLDSNAP_TURN_USERNAME: username } = process.env;
  const { COLDSNAP_TURN_PASSWORD: credential } = process.env;
  if (secret) return { urls, login: { secret } };
  if (username && credential) return { urls, login: { username, credential } };
  throw new UnusableInput(
    '--turn needs COLDSNAP_TURN_SECRET in the environment, or COLDSNAP_TURN_USERNAME and COLDSNAP_TURN_PASSWORD',
  );
}

/** PowerShell can drop the `--` of `npm start -- --port 9000`. npm then takes the flags as its own settings. */
function refuseSwallowedFlags(command: Command): void {
  const { args } = command;
  const options = command.options.filter(
    (option) => command.getOptionValueSource(option.attributeName()) !== 'cli',
  );
  const { env } = process;
  const swallowed = options.find(
    ({ long = '' }) =>
      long !== '--json' && `npm_config_${long.replace(/^--(no-)?/, '').replaceAll('-', '_')}` in env,
  );
  if (swallowed && env.npm_lifecycle_event === 'start') {
    throw new UnusableInput(
      `npm kept ${swallowed.long} for itself, as it does in PowerShell; run "npx coldsnap serve ${swallowed.flags}" instead`,
    );
  }
  if (args.length > 0)
    throw new UnusableInput(
      `too many arguments for 'serve', which takes only flags: ${JSON.stringify(args[0])}`,
    );
}

function explainListenError(error: NodeJS.ErrnoException, { host, port }: ServeFlags): Error {
  if (error.syscall !== 'listen' && error.syscall !== 'getaddrinfo') return error;
  const advice = 'choose another with --port';
  if (error.code === 'EADDRINUSE') return new UnusableInput(`port ${port} is already in use; ${advice}`);
  if (error.code === 'EACCES') return new UnusableInput(`no permission to use port ${port}; ${advice}`);
  return new UnusableInput(`cannot listen on ${host}: it is not an address of this machine`);
}

async function serve(flags: ServeFlags, command: Command): Promise<void> {
  refuseSwallowedFlags(command);
  const turn = flags.turn && turnSettings(flags.turn);
  // An empty variable would name the working folder, and publish all that is in it.
  const siteFolder = flags.site ?? (process.env.COLDSNAP_SITE || BUILT_SITE);
  if (!existsSync(join(siteFolder, 'index.html'))) {
    throw new UnusableInput(`there is no built site in ${siteFolder}; run npm run build`);
  }
  // Loaded here so that the other commands start without Express.
  const { startServer } = await import('../../server/server.ts');
  const { server, stop } = await startServer({
    host: flags.host,
    port: flags.port,
    siteFolder,
    isOwnSite: flags.site !== undefined,
    maps: flags.maps === undefined ? undefined : openMapFolder(flags.maps),
    stun: flags.stun,
    turn,
    trustProxy: flags.trustProxy,
    relay: flags.relay,
  }).catch((error) => {
    throw explainListenError(error, flags);
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => stop());
  announce(serverUrls(server), flags);
}

function announce({ local, lan }: ReturnType<typeof serverUrls>, { json }: ServeFlags): void {
  if (json) {
    printJson({ url: local, lanUrls: lan });
    return;
  }
  printLine('Coldsnap is ready. Press Ctrl+C to stop.');
  printLine(`  On this computer:  ${local}`);
  for (const url of lan) printLine(`  On your network:   ${url}`);
}
