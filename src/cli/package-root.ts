/** This file is two folders deep, both as source and in whichever file of the build holds it. */
export const PACKAGE_ROOT = new URL('../../', import.meta.url);
