// Builds the command and the library into dist/, and the site into dist/site/.
import { spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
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
chmodSync('dist/cli/main.js', 0o755);

// The server's packages are over a hundred. Bundled here, they need not be installed by a project that only
// imports the library. Everything of our own outside the server stays shared with the rest of the command.
const SERVER = resolve('dist/server');
const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
await build({
  configFile: false,
  logLevel: 'warn',
  publicDir: false,
  ssr: { noExternal: true, external: Object.keys(dependencies) },
  build: {
    ssr: true,
    outDir: SERVER,
    emptyOutDir: false,
    target: 'node20',
    license: { fileName: 'LICENSES.md' },
    rolldownOptions: {
      input: [join(SERVER, 'server.js'), join(SERVER, 'signalling.js')],
      // Beside the entries, so that the imports that leave this folder still hold.
      output: { chunkFileNames: '[name]-[hash].js' },
      // On Windows an importer may have either kind of slash.
      external: (id, importer) => resolve(dirname(importer ?? '')) === SERVER && id.startsWith('../'),
      makeAbsoluteExternalsRelative: false,
    },
  },
});

await build({ logLevel: 'warn' });
console.error('Built the command in dist/cli, and the static site in dist/site.');
