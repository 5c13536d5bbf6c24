import { Host } from './host.ts';

/** Vitest's global set-up: one temporary folder for the whole run, so that its files share one build. */
export default async function setup() {
  const host = await Host.open();
  process.env.COLDSNAP_TEST_RUN_FOLDER = host.folder;
  return () => host.close();
}
