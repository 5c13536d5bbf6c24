import { pipeline, Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import type { RequestHandler } from 'express';
import type { MapListLine } from '../level/quake/map-list.ts';
import type { MapFolder } from './map-folder.ts';

export const SHOT_EXTENSION = '.shot';

async function* linesOf(maps: MapFolder): AsyncIterable<string> {
  for (const name of maps.names) {
    // A map is unpacked for its first description, and the relay must run between one and the next.
    await setImmediate();
    const map = maps.describe(name);
    if (!map) continue;
    const shot = map.levelShot ? encodeURIComponent(name) + SHOT_EXTENSION : undefined;
    const line: MapListLine = { name, title: map.title, players: map.players, shot };
    yield `${JSON.stringify(line)}\n`;
  }
}

export function mapList(maps: MapFolder): RequestHandler {
  return (_, response) => {
    response.set({ 'Content-Type': 'application/jsonl; charset=utf-8', 'Cache-Control': 'no-store' });
    pipeline(Readable.from(linesOf(maps)), response, () => {});
  };
}

/** Sends the level shot of the offered map that the route's `name` asks for. */
export function levelShots(maps: MapFolder): RequestHandler {
  return (request, response, next) => {
    const shot = maps.levelShot(request.params.name);
    if (!shot) return next();
    const { buffer, byteOffset, length } = shot.bytes;
    response
      .type(shot.type)
      .set('Cache-Control', 'no-cache')
      .send(Buffer.from(buffer, byteOffset, length));
  };
}
