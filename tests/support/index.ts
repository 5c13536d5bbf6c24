export {
  hidePage,
  killBrowser,
  launchBrowser,
  openPage,
  SHOW_ADDRESSES,
  suspendBrowser,
} from './browser.ts';
export { Host } from './host.ts';
export { findProgram, lacks } from './requirements.ts';
export {
  buildPage,
  buildSite,
  REPOSITORY,
  serveFolder,
  serveGame,
  serveStaticSite,
  serveStockSignalling,
} from './site.ts';
