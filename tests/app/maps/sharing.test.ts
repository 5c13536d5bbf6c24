import 'fake-indexeddb/auto';
import { createHash } from 'node:crypto';
import { IDBFactory } from 'fake-indexeddb';
import { beforeEach, describe, expect, it } from 'vitest';
import { CACHE_LIMITS, cachedMaps, readCached, writeCached } from '../../../src/app/maps/cache.ts';
import { importBundle, importFiles } from '../../../src/app/maps/jobs.ts';
import { restoreLevel, withoutShapes } from '../../../src/app/play/cloned.ts';
import { sourceOf } from '../../../src/level/quake/pk3.ts';
import { furnishedMap } from '../../level/quake/build-map.ts';
import { standIn } from '../../level/quake/play.ts';

describe('an imported map', () => {
  const map = importFiles([sourceOf('test.bsp', furnishedMap())], 'test');

  it('is known by the SHA-256 of its bundle, and a changed copy is refused', () => {
    expect(map.bundleHash).toBe(createHash('sha256').update(map.bundle).digest('hex'));
    expect(importBundle(map.bundle, 'test', map.bundleHash).level.physics.hash).toBe(map.level.physics.hash);
    expect(() => importBundle(map.bundle.with(10, 1), 'test', map.bundleHash)).toThrow('its hash is wrong');
  });

  it('keeps every class and plays the same after crossing from a Worker', () => {
    const sent = withoutShapes(map.level.physics);
    const level = { ...map.level, physics: restoreLevel(structuredClone(sent)) };
    expect(level.physics).toStrictEqual(sent);
    expect(standIn(level, [-550, 400, 25]).run(120, 90)).toEqual(
      standIn(map.level, [-550, 400, 25]).run(120, 90),
    );
  });
});

describe('the cache', () => {
  const id = (number) => ({ name: `map${number}`, hash: 'level', bundleHash: `bundle${number}` });
  beforeEach(() => {
    globalThis.indexedDB = new IDBFactory();
  });

  it('drops the map unused for longest when it holds too many', async () => {
    for (let at = 0; at < CACHE_LIMITS.maps; at++) await writeCached(id(at), Uint8Array.of(at), at);
    await writeCached(id(0), Uint8Array.of(0), 100);
    await writeCached(id(99), Uint8Array.of(99), 101);
    expect(await cachedMaps()).toHaveLength(CACHE_LIMITS.maps);
    expect(await Promise.all(['bundle0', 'bundle1', 'bundle99'].map(readCached))).toEqual([
      Uint8Array.of(0),
      undefined,
      Uint8Array.of(99),
    ]);
  });

  it('drops it when it holds too many bytes', async () => {
    const large = new Uint8Array(CACHE_LIMITS.bytes * 0.4);
    for (const at of [0, 1, 2]) await writeCached(id(at), large, at);
    expect((await cachedMaps()).map(({ name }) => name)).toEqual(['map2', 'map1']);
  });

  it('acts as if empty where storage is forbidden', async () => {
    indexedDB.open = () => {
      throw new DOMException('no', 'SecurityError');
    };
    await writeCached(id(0), Uint8Array.of(0), 0);
    expect([await cachedMaps(), await readCached('bundle0')]).toEqual([[], undefined]);
  });
});
