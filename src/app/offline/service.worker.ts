// Keeps one whole build, for when there is no network. The page itself comes from the server whenever that answers.
// A newer worker waits until the last tab of this build has closed, so that such a tab can still load its parts.

import { clientsClaim } from 'workbox-core';
import { PrecacheFallbackPlugin, precacheAndRoute } from 'workbox-precaching';
import { registerRoute } from 'workbox-routing';
import { NetworkOnly } from 'workbox-strategies';

declare const BUILT_FILES: { url: string; revision: string | null }[];

const NETWORK_TIMEOUT_SECONDS = 4;
const PAGE_PATHS = ['./', 'index.html'].map((path) => new URL(path, location.href).pathname);

/** A tunnel or a proxy answers for a server that has stopped. */
async function fetchDidSucceed({ response }: { response: Response }): Promise<Response> {
  if (response.status >= 500) throw new Error(`The server answered ${response.status}.`);
  return response;
}

registerRoute(
  ({ request, url }) => request.mode === 'navigate' && PAGE_PATHS.includes(url.pathname),
  new NetworkOnly({
    networkTimeoutSeconds: NETWORK_TIMEOUT_SECONDS,
    plugins: [{ fetchDidSucceed }, new PrecacheFallbackPlugin({ fallbackURL: 'index.html' })],
  }),
);
precacheAndRoute(BUILT_FILES);
clientsClaim();
