// The layout's rules are the linter's to keep. This shows that it does.

import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

const use = (code) => `export const value = ${code};\n`;
const importing = (from) => `import { thing } from '${from}';\n\n${use('thing')}`;

const BROKEN = {
  'src/sim/sine.ts': use('Math.sin(1)'),
  'src/sim/bots/power.ts': use('3 ** 0.5'),
  'src/level/hypot.ts': use('Math.hypot(1, 2)'),
  'src/sim/clock.ts': use('Date.now()'),
  'src/replay/timer.ts': use('performance.now()'),
  'src/net/dice.ts': use('Math.random()'),
  'src/sim/package.ts': importing('fflate'),
  'src/sim/level.ts': importing('../level/level.ts'),
  'src/net/game.ts': importing('../sim/world.ts'),
  'src/net/match/owner.ts': importing('../room.ts'),
  'src/net/match/game.ts': importing('../../sim/world.ts'),
  'src/net/membership/up.ts': importing('../match/match.ts'),
  'src/net/link/up.ts': importing('../membership/roster.ts'),
  'src/net/wire/up.ts': importing('../membership/roster.ts'),
  'src/net/rollback/up.ts': importing('../wire/bits.ts'),
  'src/net/consensus/up.ts': importing('../link/peer.ts'),
  'src/net/transfer/up.ts': importing('../membership/roster.ts'),
  'src/net/state/up.ts': importing('../wire/bits.ts'),
  'src/net/lab.ts': importing('../lab/lab.ts'),
  'src/net/file.ts': importing('node:fs'),
  'src/lab/up.ts': importing('../devtools/strip.ts'),
  'src/server/up.ts': importing('../cli/output.ts'),
  'src/api/up.ts': importing('../app/shell.ts'),
  'src/app/egg.ts': "import type { Hen } from './hen.ts';\n\nexport type Egg = Hen[];\n",
  'src/app/hen.ts': "import type { Egg } from './egg.ts';\n\nexport type Hen = Egg[];\n",
  'src/level/net.ts': importing('../net/game.ts'),
  'src/replay/view.ts': importing('../view/game-view.ts'),
  'src/view/net.ts': importing('../net/game.ts'),
  'src/app/net.ts': importing('../net/room.ts'),
  'src/app/play/lab.ts': importing('../../lab/random.ts'),
  'src/app/devtools.ts': importing('../devtools/strip.ts'),
  'src/cli/view.ts': importing('../view/game-view.ts'),
};
const ALLOWED = {
  'src/sim/bots/fine.ts': importing('../math/fixed.ts'),
  'src/sim/floor.ts': use('Math.floor(3 / 2)'),
  'src/app/api.ts': importing('../api/net.ts'),
  'src/view/sine.ts': use('Math.sin(1)'),
  'src/net/match/down.ts': importing('../membership/roster.ts'),
  'src/net/peerjs/clock.ts': use('Date.now()'),
};

test('the linter refuses imports against the layout, cycles, inexact maths, clocks and random numbers', () => {
  const folder = mkdtempSync(join(tmpdir(), 'coldsnap-lint-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const file of ['biome.json', '.gitignore', 'scripts/exact-maths.grit'])
    cpSync(file, join(folder, file));
  const files = { ...BROKEN, ...ALLOWED };
  for (const [path, code] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), code);
  }
  const biome = resolve('node_modules/@biomejs/biome/bin/biome');
  const lint = spawnSync(process.execPath, [biome, 'lint', '--reporter=github', 'src'], { cwd: folder });
  const report = String(lint.stdout).replaceAll('\\', '/');
  expect(Object.keys(files).filter((path) => report.includes(path))).toEqual(Object.keys(BROKEN));
});
