import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type Plugin } from 'vite';

const WORKER_SOURCE = fileURLToPath(new URL('../src/app/offline/service.worker.ts', import.meta.url));
/** Those in `assets` are named by their contents. These are not, and so need a revision. */
const UNHASHED_FILES = ['index.html', 'manifest.webmanifest', 'icon-192.png'];

/** Builds the service worker, with the list of all that the page can load. */
export const offline: Plugin = {
  name: 'offline',
  async writeBundle({ dir = 'dist' }, bundle) {
    const hashOf = (name: string) =>
      createHash('sha256')
        .update(readFileSync(join(dir, name)))
        .digest('hex')
        .slice(0, 12);
    const files = [
      ...UNHASHED_FILES.map((url) => ({ url, revision: hashOf(url) })),
      ...Object.keys(bundle).flatMap((url) => (url.startsWith('assets/') ? { url, revision: null } : [])),
    ];
    await build({
      configFile: false,
      logLevel: 'warn',
      publicDir: false,
      define: { BUILT_FILES: JSON.stringify(files), 'process.env.NODE_ENV': '"production"' },
      build: {
        outDir: dir,
        emptyOutDir: false,
        target: this.environment.config.build.target,
        lib: { entry: WORKER_SOURCE, name: 'worker', formats: ['iife'], fileName: () => 'service-worker.js' },
      },
    });
  },
};
