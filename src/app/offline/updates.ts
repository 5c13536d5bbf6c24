import { readStored, writeStored } from '../settings/storage.ts';

const WORKER_FILE = 'service-worker.js';
/** The rest of the game is stored after the first screen has had the network to itself. */
const STORE_AFTER_MS = 3000;
const CHECK_TIMEOUT_MS = 5000;
const TRIED_KEY = 'coldsnap.update';

/** A build's script is named by a hash of all the code that it leads to. */
const buildOf = (page: Document) => page.querySelector('script[type="module"]')?.getAttribute('src');

/** Service workers exist only on HTTPS and localhost, and a private window may refuse one. */
export function storeForOffline(): void {
  const register = () => navigator.serviceWorker?.register(WORKER_FILE).catch(() => {});
  if (import.meta.env.PROD) setTimeout(register, STORE_AFTER_MS);
}

/** The build that the server has now, if it is another, and this tab has not reloaded for it in vain. */
export async function findNewerBuild(): Promise<string | undefined> {
  try {
    // The query keeps the service worker from answering.
    const response = await fetch('./?newest', {
      cache: 'no-store',
      signal: AbortSignal.timeout(CHECK_TIMEOUT_MS),
    });
    const build = response.ok && buildOf(new DOMParser().parseFromString(await response.text(), 'text/html'));
    return build && build !== buildOf(document) && build !== readStored('sessionStorage', TRIED_KEY)
      ? build
      : undefined;
  } catch {
    return undefined;
  }
}

/** Without the service worker, which on a slow network would give this build again. */
export async function reloadInto(build: string): Promise<void> {
  writeStored('sessionStorage', TRIED_KEY, build);
  await navigator.serviceWorker
    ?.getRegistration()
    .then((worker) => worker?.unregister())
    .catch(() => {});
  location.reload();
}
