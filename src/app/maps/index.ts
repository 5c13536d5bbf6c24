export { MapPicker } from './picker.tsx';
export { findMapByHash, obtainMap, provideMap } from './shelf.ts';
