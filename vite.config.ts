import { existsSync, rmSync } from 'node:fs';
import type { Server } from 'node:http';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vite';
import { offline } from './scripts/offline-plugin.ts';
import { SIGNALLING_FOLDER, SITE_CONFIG_FILE } from './src/net/peerjs/ice-servers.ts';
import { withPreviewAt } from './src/server/link-preview.ts';
import { pageConfigRoute } from './src/server/page-config.ts';
import { mountSignalling } from './src/server/signalling.ts';

/** Names no outside host: whoever puts the site on a file host fills it in. */
const OWN_SERVERS = { signalling: SIGNALLING_FOLDER, iceServers: [] };
/** For `npm run build:public`, and used nowhere else. */
const PUBLIC_SERVERS = {
  signalling: 'https://0.peerjs.com/',
  iceServers: [{ urls: 'stun:stun.l.google.com:19302' }],
};

/** People edit a built site's config and add maps to it, so a build replaces only the page and its assets. */
function staticConfig(config: object): Plugin {
  return {
    name: 'static-config',
    generateBundle({ dir = 'dist' }) {
      rmSync(join(dir, 'assets'), { recursive: true, force: true });
      if (existsSync(join(dir, SITE_CONFIG_FILE))) return;
      this.emitFile({
        type: 'asset',
        fileName: SITE_CONFIG_FILE,
        source: `${JSON.stringify(config, null, 2)}\n`,
      });
    },
  };
}

/** `coldsnap serve` knows its address from each request, but a static site has to be told. */
const linkPreview: Plugin = {
  name: 'link-preview',
  transformIndexHtml: (html) =>
    process.env.COLDSNAP_URL ? withPreviewAt(html, process.env.COLDSNAP_URL) : html,
};

/** Shares Vite's port. Hot reload keeps working because only the upgrades of signalling and its relay are taken. */
const devSignalling: Plugin = {
  name: 'dev-signalling',
  configureServer({ httpServer, middlewares }) {
    const server = httpServer as Server;
    server.on('close', mountSignalling(server).close);
    middlewares.use(`/${SITE_CONFIG_FILE}`, pageConfigRoute(server, {}));
  },
};

/** Modules that are imported and never needed, and what takes the place of each in the bundle. */
const UNUSED_MODULES = Object.entries({
  // Deprecated, and it brings a large copy of Node's `url`.
  '/@pixi/utils/lib/url.mjs': 'export const url = {};',
  // pixi3d names it for loading glTF files.
  '/@pixi/assets/lib/index.mjs': 'export const Assets = undefined;',
  '/@pixi/compressed-textures/lib/index.mjs': 'export {};',
  '/@pixi/spritesheet/lib/index.mjs': 'export {};',
  '/@pixi/text-bitmap/lib/index.mjs': 'export {};',
  '/@pixi/events/lib/index.mjs': 'export {};',
  '/@pixi/accessibility/lib/index.mjs': 'export {};',
  // PeerJS asks it only which browser this is. Its shims are for cameras, and for browsers too old for the page.
  '/webrtc-adapter/src/js/adapter_core.js':
    "import { detectBrowser } from './utils.js'; export default { browserDetails: detectBrowser(window) };",
});

/**
 * The statements by which pixi3d keeps its loaders, lights, shadows and standard material in a bundle: it registers them,
 * fills their namespaces, and makes ready-made meshes with them. The view has its own materials and shapes.
 */
const PIXI3D_ANCHORS =
  /^Compatibility\.install.*|^ImageBasedLighting\.[^;]*;|^\(\((?!Compatibility)\w+\) => \{$[\s\S]*?^\}\).*|^ {2}static create\w+\(material[\s\S]*?^ {2}\}/gm;

const withoutUnusedCode: Plugin = {
  name: 'without-unused-code',
  enforce: 'pre',
  load: (id) => UNUSED_MODULES.find(([path]) => id.endsWith(path))?.[1] ?? null,
  transform: (code, id) => (id.endsWith('/pixi7/pixi3d.js') ? code.replace(PIXI3D_ANCHORS, '') : null),
};

/** PixiJS's 2D parts register themselves on import, which would keep them in the bundle, though nothing uses them. */
const PIXI_2D =
  /\/@pixi\/(app|extract|filter-|graphics|mesh|mixin-|particle-|prepare|sprite-|text)|\/pixi\.js\/lib\/filters|\/earcut\//;

/** The page imports the library's entry points whole, and its first download must not gain what it does not use. */
const LIBRARY_TOOLS = /\/src\/(lab\/|devtools\/|replay\/generic\/|api\/(net|devtools)\.ts)/;

export default defineConfig(({ mode }) => ({
  // Relative addresses let the site live under any path.
  base: './',
  plugins: [
    devSignalling,
    withoutUnusedCode,
    offline,
    linkPreview,
    staticConfig(mode === 'public' ? PUBLIC_SERVERS : OWN_SERVERS),
  ],
  // The examples import the library by its name.
  resolve: { alias: { 'coldsnap/net': fileURLToPath(new URL('src/api/net.ts', import.meta.url)) } },
  // By default Vite scans every page, and gives up at the benchmark's, whose packages are installed apart.
  optimizeDeps: {
    entries: ['index.html', 'examples/asteroids/index.html', 'src/app/{maps,play}/*.worker.ts'],
    exclude: ['@dimforge/rapier2d-deterministic-compat'],
  },
  worker: { format: 'es' },
  build: {
    outDir: mode === 'public' ? 'dist/public' : 'dist/site',
    emptyOutDir: false,
    // The oldest that the page's styles work in. index.html tells older ones so.
    target: ['chrome105', 'firefox121', 'safari16'],
    assetsInlineLimit: 0,
    rolldownOptions: {
      treeshake: {
        moduleSideEffects: [PIXI_2D, LIBRARY_TOOLS].map((test) => ({ test, sideEffects: false })),
      },
      // An engine folds a `const` into the code that uses it, and cannot fold a `var`.
      output: { topLevelVar: false },
    },
    // The renderer alone is over Vite's default. The budget that counts is the download to first play.
    chunkSizeWarningLimit: 1500,
  },
}));
