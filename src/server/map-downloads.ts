import { once } from 'node:events';
import { pipeline, Readable } from 'node:stream';
import type { RequestHandler, Response } from 'express';
import { DownloadLimits } from './limits.ts';
import type { MapFolder } from './map-folder.ts';
import { visitorAddress } from './visitor-address.ts';

const TOO_MANY_REQUESTS = 429;
const RETRY_AFTER_SECONDS = 60;

/** A response that is queued behind another never closes if their connection does, so both are watched. */
function whenOver(response: Response, callback: () => void): void {
  // Several requests may be queued on one connection. The download limits bound how many.
  response.req.socket.setMaxListeners(0);
  const over = new AbortController();
  const closed = [response, response.req.socket].map((each) => once(each, 'close', { signal: over.signal }));
  const finish = () => {
    over.abort();
    callback();
  };
  Promise.race(closed).then(finish, finish);
}

/** Sends the offered map that the route's `name` asks for. */
export function mapDownloads(maps: MapFolder, trustProxy: boolean): RequestHandler {
  const limits = new DownloadLimits();
  return (request, response, next) => {
    // Asked first, as the first request for a map has to parse it.
    const admission = limits.admit(visitorAddress(request, trustProxy), performance.now());
    if ('refusal' in admission) {
      response.status(TOO_MANY_REQUESTS).set('Retry-After', String(RETRY_AFTER_SECONDS));
      return response.type('text').send(admission.refusal);
    }
    whenOver(response, admission.release);
    const bundle = maps.bundle(request.params.name);
    if (!bundle) return next();
    response.type('zip').set('Content-Length', String(bundle.bytes));
    if (request.method === 'HEAD') return response.end();
    // A failure on either side has already closed the connection, which is all that can be said by then.
    pipeline(Readable.from(bundle.chunks(), { objectMode: false }), response, () => {});
  };
}
