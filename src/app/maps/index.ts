export { findBundleByHash, findMapByHash, keepRoutes, obtainMap, provideMap } from './shelf.ts';
