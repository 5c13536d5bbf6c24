import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import * as map from './commands/map.ts';
import * as replay from './commands/replay.ts';
import * as serve from './commands/serve.ts';
import * as simulate from './commands/simulate.ts';
import * as stress from './commands/stress.ts';
import * as syncTest from './commands/sync-test.ts';
import { printProblem, printReportsTo, UnusableInput } from './output.ts';
import { PACKAGE_ROOT } from './package-root.ts';

/** Every command and flag. Parsing throws where Commander would exit. */
export function createProgram(): Command {
  const { version, description } = JSON.parse(readFileSync(new URL('package.json', PACKAGE_ROOT), 'utf8'));
  const program = new Command('coldsnap')
    .description(description)
    .version(version)
    .exitOverride()
    .hook('preAction', () => printReportsTo('stdout'))
    .configureOutput({ outputError: (text) => printProblem(oneLine(text)) })
    .addHelpText('beforeAll', ({ error, command }) => (error ? demandSubcommand(command) : ''));
  for (const command of [serve, simulate, replay, stress, syncTest, map]) command.register(program);
  return program;
}

/** Commander would answer a missing command with the whole help on stderr. */
function demandSubcommand(parent: Command): never {
  const names = parent.commands.map((command) => command.name()).join(', ');
  throw new UnusableInput(
    `${parent.parent ? `${parent.name()} needs` : 'give'} a command: ${names} (see --help)`,
  );
}

/** Commander puts its "Did you mean" on a second line. */
function oneLine(text: string): string {
  return text
    .replace(/^error: /, '')
    .trim()
    .replace('\n(Did you mean', ' (Did you mean');
}
