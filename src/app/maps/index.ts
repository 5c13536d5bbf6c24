export { findMapByHash, obtainMap, provideMap } from './shelf.ts';
