import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { extname, join, sep } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import type { RequestHandler } from 'express';
import { siteUrlOf, withPreviewAt } from './link-preview.ts';

const COMPRESSIBLE = new Set(['.html', '.js', '.css', '.json', '.svg', '.webmanifest']);
/** The build names everything in this folder by its content, so a name's bytes never change. */
const HASHED_FOLDER = '/assets/';
/** Brotli's best level would keep the first visitor waiting for seconds. */
const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } };

const ENCODERS: Record<string, (bytes: Buffer) => Promise<Buffer>> = {
  br: (bytes) => promisify(brotliCompress)(bytes, BROTLI),
  gzip: (bytes) => promisify(gzip)(bytes, { level: constants.Z_BEST_COMPRESSION }),
};

function loadFile(path: string) {
  const bytes = readFileSync(path);
  const encoded: Record<string, Promise<Buffer>> = {};
  return {
    bytes,
    encoded,
    type: extname(path),
    hash: createHash('sha256').update(bytes).digest('base64url'),
  };
}

/** Serves a built site from memory. A request is only ever a key into this table, never a path on disk. */
export function siteFiles(folder: string): RequestHandler {
  const files = new Map(
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => statSync(join(folder, name)).isFile())
      .map((name) => [`/${name.replaceAll(sep, '/')}`, loadFile(join(folder, name))]),
  );
  return (request, response, next) => {
    const file = files.get(request.path === '/' ? '/index.html' : request.path);
    if (!file) return next();
    response.type(file.type).vary('Accept-Encoding');
    response.set({
      ETag: `W/"${file.hash}"`,
      'Cache-Control': request.path.startsWith(HASHED_FOLDER)
        ? 'public, max-age=31536000, immutable'
        : 'no-cache',
    });
    const isInvitation = file.type === '.html' && /[?&]room=/.test(request.url);
    if (isInvitation) return response.send(withPreviewAt(file.bytes.toString(), siteUrlOf(request)));
    const encoding =
      COMPRESSIBLE.has(file.type) && Object.keys(ENCODERS).find((name) => request.acceptsEncodings(name));
    if (!encoding) return response.send(file.bytes);
    file.encoded[encoding] ??= ENCODERS[encoding](file.bytes);
    file.encoded[encoding]
      .then((bytes) => response.set('Content-Encoding', encoding).send(bytes))
      .catch(next);
  };
}
