import { execSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { basename, delimiter, dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { RELEASES } from '../release/files.ts';
import { portOf } from '../support/host.ts';
import { lacks } from '../support/requirements.ts';
import { REPOSITORY } from '../support/site.ts';

const { version } = JSON.parse(readFileSync(join(REPOSITORY, 'package.json'), 'utf8'));
const folder = mkdtempSync(join(tmpdir(), 'coldsnap-package-'));
const clone = join(folder, 'a clone');
const ON_LOOPBACK = ['--host', '127.0.0.1', '--port', '0'];
const onWindows = process.platform === 'win32';

/** A user's own shell: without this checkout's programs, and without what npm and Vitest have set. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(package|lifecycle|config_local)|NODE_ENV|VITEST)/.test(name),
    ),
  ),
  PATH: process.env.PATH?.split(delimiter)
    .filter((path) => !path.startsWith(REPOSITORY))
    .join(delimiter),
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
};
const shell = (command, cwd) => execSync(command, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

/** Waits for a server to print its address, and checks that the game is there. */
async function expectServing(server) {
  let output = '';
  const url = await new Promise<string>((resolve, reject) => {
    server.stderr.on('data', (text) => (output += text));
    server.stdout.on('data', (text) => {
      output += text;
      const found = /http:\/\/127\S+/.exec(output);
      if (found) resolve(found[0]);
    });
    server.on('close', () => reject(new Error(output)));
  });
  const [, script] = /src="(.+?\.js)"/.exec(await (await fetch(url)).text());
  expect((await fetch(new URL(script, url))).headers.get('content-type')).toContain('javascript');
}

beforeAll(() => {
  const filter = (path) => !['node_modules', 'dist', '.git'].includes(basename(path));
  cpSync(REPOSITORY, clone, { recursive: true, filter });
});
afterAll(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));

test('on a fresh clone, npm start installs, builds and serves, and leaves the lock file alone', async () => {
  const npm = spawn(`npm start -- ${ON_LOOPBACK.join(' ')}`, {
    cwd: clone,
    env,
    shell: true,
    detached: !onWindows,
  });
  onTestFinished(() => {
    if (npm.exitCode !== null) return;
    if (onWindows) execSync(`taskkill /pid ${npm.pid} /t /f`);
    else process.kill(-npm.pid);
  });
  await expectServing(npm);
  expect(existsSync(join(clone, 'bench/node_modules'))).toBe(false);
  const lockOf = (root) => readFileSync(join(root, 'package-lock.json'), 'utf8');
  expect(lockOf(clone)).toBe(lockOf(REPOSITORY));
});

test('a build keeps the maps and the edited config of a built site, and drops its old assets', () => {
  const kept = ['public', 'site'].flatMap((site) => [
    `dist/${site}/config.json`,
    `dist/${site}/maps/yard.pk3`,
  ]);
  const files = [...kept, 'dist/site/assets/old.js', 'dist/cli/old.js'];
  for (const file of files) {
    mkdirSync(dirname(join(clone, file)), { recursive: true });
    writeFileSync(join(clone, file), 'mine');
  }
  onTestFinished(() => rmSync(join(clone, 'dist'), { recursive: true }));
  shell('npm run build', clone);
  const isMine = (file) =>
    existsSync(join(clone, file)) && readFileSync(join(clone, file), 'utf8') === 'mine';
  expect(files.filter(isMine)).toEqual(kept);
});

function install(name, source) {
  const project = join(folder, name);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  shell(`npm install "${source}"`, project);
  const main = join(project, 'node_modules/coldsnap/dist/cli/main.js');
  return {
    project,
    run: (...args) => spawnSync(process.execPath, [main, ...args], { cwd: project, env, encoding: 'utf8' }),
    start(...args) {
      const child = spawn(process.execPath, [main, ...args], { cwd: project, env });
      onTestFinished(() => void child.kill());
      return child;
    },
  };
}

async function expectEveryCommandWorks({ project, run, start }) {
  const json = (...args) => JSON.parse(run(...args, '--json').stdout);
  expect(shell('npm exec --no -- coldsnap --version', project).trim()).toBe(version);
  expect(run('--help').stdout).toMatch(/serve.*simulate.*replay.*stress.*map/s);
  const { checksum } = json('simulate', '--seconds', '5', '--record', 'match.replay');
  expect(json('replay', 'verify', 'match.replay')).toMatchObject({ ok: true, ticks: 300, checksum });
  expect(json('stress', '--game', 'tiny', '--seconds', '5', '--runs', '1')).toMatchObject({
    runs: 1,
    failures: 0,
  });
  await expectServing(start('serve', ...ON_LOOPBACK));
}

describe('installed from npm pack', () => {
  let installed;
  beforeAll(() => {
    shell('node scripts/install.js && npm pack', clone);
    installed = install('from-tarball', join(clone, `coldsnap-${version}.tgz`));
  });

  test('every command works', () => expectEveryCommandWorks(installed));

  test.each(RELEASES)(
    "release $number's program compiles under strict types, and runs",
    ({ number, pathOf }) => {
      const cwd = join(installed.project, `release-${number}`);
      cpSync(pathOf(''), cwd, { recursive: true });
      const compiler = join(REPOSITORY, 'node_modules/typescript/bin/tsc');
      const flags = '--strict --module nodenext --rewriteRelativeImportExtensions program.ts'.split(' ');
      // Only a program that asks for Node's types gets them.
      flags.push('--typeRoots', join(REPOSITORY, 'node_modules/@types'));
      const compiled = spawnSync(process.execPath, [compiler, ...flags], { cwd, encoding: 'utf8' });
      expect(compiled).toMatchObject({ status: 0, stdout: '' });
      expect(shell('node program.js', cwd)).toBe(`Release ${number} still works.\n`);
    },
  );

  test('coldsnap/server mounts on a server, with nothing else installed', () => {
    const program = `import { createServer } from 'node:http';
      import { mountSignalling } from 'coldsnap/server';
      const server = createServer().listen(0, '127.0.0.1', async () => {
        console.log(await (await fetch('http://127.0.0.1:' + server.address().port + '/signal/config.json')).text());
        server.close();
      });
      mountSignalling(server);`;
    writeFileSync(join(installed.project, 'server.js'), program);
    expect(shell('node server.js', installed.project)).toBe('{"iceServers":[]}\n');
  });

  test.each(['net', 'sim', 'replay', 'devtools', 'exact-math'])(
    'coldsnap/%s needs nothing of Node',
    (name) => {
      const files = new Set([join(installed.project, `node_modules/coldsnap/dist/api/${name}.js`)]);
      for (const file of files) {
        for (const [, source] of readFileSync(file, 'utf8').matchAll(
          /^(?:im|ex)port (?:.* from )?["'](.+)["'];$/gm,
        )) {
          expect(source).not.toMatch(/^node:/);
          if (source.startsWith('.')) files.add(join(dirname(file), source));
        }
      }
      expect(files.size).toBeGreaterThan(1);
    },
  );

  test('it brings at most 25 packages, and the manual', () => {
    const { project } = installed;
    expect(shell('npm ls --all --parseable', project).trim().split('\n').slice(1).length).toBeLessThanOrEqual(
      25,
    );
    expect(existsSync(join(project, 'node_modules/coldsnap/docs/guides/making-a-game.md'))).toBe(true);
  });

  test("a project's own TypeScript game compiles with no DOM and no skipLibCheck, and the command takes it", () => {
    const { project, run } = installed;
    cpSync(join(project, 'node_modules/coldsnap/examples/asteroids/asteroids.ts'), join(project, 'game.ts'));
    writeFileSync(
      join(project, 'all.ts'),
      "export * as sim from 'coldsnap/sim';\nexport * from 'coldsnap/replay';\nexport * from 'coldsnap/server';\n",
    );
    const compiler = join(REPOSITORY, 'node_modules/typescript/bin/tsc');
    const flags = '--strict --module nodenext --lib es2022 --types node --noEmit game.ts all.ts'.split(' ');
    flags.push('--typeRoots', join(REPOSITORY, 'node_modules/@types'));
    expect(
      spawnSync(process.execPath, [compiler, ...flags], { cwd: project, encoding: 'utf8' }),
    ).toMatchObject({ status: 0, stdout: '' });
    const game = ['--game', 'game.ts'];
    expect(run('sync-test', ...game, '--ticks', '60')).toMatchObject({ status: 0 });
    expect(run('stress', ...game, ...'--seconds 1 --runs 2 --record logs'.split(' '))).toMatchObject({
      status: 0,
    });
    expect(run('replay', 'verify', 'logs/seed-2-peer-1.coldsnap', ...game)).toMatchObject({ status: 0 });
  });

  test("coldsnap/vitest adds its matchers to the project's own Vitest", () => {
    const { project } = installed;
    const link = join(project, 'node_modules/vitest');
    symlinkSync(join(REPOSITORY, 'node_modules/vitest'), link, 'junction');
    onTestFinished(() => unlinkSync(link));
    cpSync(join(project, 'node_modules/coldsnap/examples/asteroids'), join(project, 'asteroids'), {
      recursive: true,
    });
    expect(shell('node node_modules/vitest/vitest.mjs run --no-color', project)).toMatch(/Tests +2 passed/);
  });

  test.each([
    [[], 'give a command: serve, simulate, replay, stress, sync-test, map'],
    [['map'], 'map needs a command: check, trace'],
    [['serve', '--host', ''], 'like 127.0.0.1'],
    [['serv'], "unknown command 'serv' (Did you mean serve?)"],
    [['serve', '--prot', '1'], "unknown option '--prot'"],
    [['serve', '--port', '65536'], 'from 0 to 65535'],
    [['serve', '--stun', 'example.com'], 'like stun:example.com:3478'],
    [['serve', '--turn', 'turn:127.0.0.1'], 'COLDSNAP_TURN_SECRET'],
    [['serve', '--maps', 'absent'], 'absent'],
    [['replay', 'info', 'two\nlines'], 'two\\u000alines'],
  ])('%j exits with 2, and one line that says "%s"', (args, cause) => {
    const { status, stdout, stderr } = installed.run(...args);
    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    expect(stderr).toMatch(/^coldsnap: .*\n$/);
    expect(stderr).toContain(cause);
  });

  test('a port in use is named', async () => {
    const squatter = createServer();
    await once(squatter.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void squatter.close());
    expect(installed.run('serve', '--host', '127.0.0.1', '--port', portOf(squatter))).toMatchObject({
      status: 2,
      stderr: `coldsnap: port ${portOf(squatter)} is already in use; choose another with --port\n`,
    });
  });

  test('an empty COLDSNAP_SITE does not publish the working folder', async () => {
    writeFileSync(join(installed.project, 'index.html'), 'private');
    env.COLDSNAP_SITE = '';
    onTestFinished(() => void delete env.COLDSNAP_SITE);
    const [line] = await once(installed.start('serve', ...ON_LOOPBACK, '--json').stdout, 'data');
    const printed = JSON.parse(line);
    expect(printed).toEqual({ url: expect.stringContaining('http://127.0.0.1:'), lanUrls: [] });
    expect((await fetch(`${printed.url}package.json`)).status).toBe(404);
  });

  test.skipIf(onWindows)('SIGTERM stops the server cleanly', async () => {
    const server = installed.start('serve', ...ON_LOOPBACK);
    await expectServing(server);
    server.kill('SIGTERM');
    expect(await once(server, 'exit')).toEqual([0, null]);
  });

  test('a reader that closes the pipe early is no failure', async () => {
    const child = installed.start('simulate', '--seconds', '1');
    child.stdout.destroy();
    expect(await Promise.all([text(child.stderr), once(child, 'exit')])).toEqual(['', [0, null]]);
  });
});

test.skipIf(lacks('git'))('installed from a git URL, every command works', async () => {
  shell(
    'git init && git add --all && git -c user.name=test -c user.email=test@localhost commit -m test',
    clone,
  );
  await expectEveryCommandWorks(install('from-git', `git+${pathToFileURL(clone)}`));
});
