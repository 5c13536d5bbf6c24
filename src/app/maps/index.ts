export { createMapPicker } from './picker.ts';
export { findMapByHash, obtainMap, provideMap } from './shelf.ts';
