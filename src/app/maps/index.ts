export { findMapByHash, keepRoutes, obtainMap, provideMap } from './shelf.ts';
