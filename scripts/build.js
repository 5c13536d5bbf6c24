// Builds the command and the library into dist/, and the site into dist/site/.
import { spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { build } from 'vite';

// People add maps to the sites, and edit their config.json. Vite clears what it made there itself.
const SITES = ['site', 'public'];
mkdirSync('dist', { recursive: true });
for (const name of readdirSync('dist')) {
  if (!SITES.includes(name)) rmSync(join('dist', name), { recursive: true });
}

const compiler = ['node_modules/typescript/bin/tsc', '--project', 'tsconfig.build.json'];
const { status } = spawnSync(process.execPath, compiler, { stdio: 'inherit' });
if (status !== 0) process.exit(status ?? 1);

// Node takes about a millisecond for each module, so ours are bundled. The entries share chunks, and so a game's
// `coldsnap/net` is the very one that the command tests it with. The server's packages are over a hundred. Bundled
// too, they need not be installed by a project that only imports the library.
const { dependencies, exports } = JSON.parse(readFileSync('package.json', 'utf8'));
const REQUIRE =
  "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);";
const entries = Object.values(exports).flatMap(
  (files) => /^\.\/dist\/(.+)\.js$/.exec(files.default)?.[1] ?? [],
);
await build({
  configFile: false,
  logLevel: 'warn',
  publicDir: false,
  ssr: { noExternal: true, external: [...Object.keys(dependencies), 'vitest'] },
  build: {
    ssr: true,
    emptyOutDir: false,
    target: 'es2022',
    license: { fileName: 'LICENSES.md' },
    rolldownOptions: {
      input: {
        ...Object.fromEntries(entries.map((entry) => [entry, `src/${entry}.ts`])),
        'cli/main': 'src/cli/main.ts',
        'cli/job': 'src/cli/stress/job.ts',
      },
      output: {
        chunkFileNames: 'chunks/[name]-[hash].js',
        // As `var`, constants could not be folded into the code that reads them.
        topLevelVar: false,
        // The bundler's own `require` could land in a chunk that browsers load.
        polyfillRequire: false,
        intro: ({ moduleIds }) =>
          moduleIds.some((id) => relative('.', id).includes('node_modules')) ? REQUIRE : '',
      },
    },
  },
});
chmodSync('dist/cli/main.js', 0o755);

await build({ logLevel: 'warn' });
console.error('Built the command in dist/cli, and the static site in dist/site.');
