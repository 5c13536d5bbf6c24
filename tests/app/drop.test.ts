// @vitest-environment happy-dom
import { describe, expect, it, vi } from 'vitest';
import { Recorder } from '../../src/api/replay.ts';
import { ownPiles } from '../../src/app/maps/own-files.ts';
import { ReplayLibrary } from '../../src/app/replays/library.ts';
import { listScreen } from '../../src/app/replays/list.tsx';
import { Textures } from '../../src/app/replays/textures.tsx';
import { MEGABYTE } from '../../src/level/bytes.ts';
import { createRules } from '../../src/sim/rules.ts';
import { buildPk3, loadFiles } from '../level/quake/build-map.ts';
import { HEADER, logOf } from '../replay/matches.ts';
import { drop, fileOf, folderOf, newMap, openPage, pk3Of, TEXTURES, until } from './maps/page.ts';
import { show } from './support.ts';

const levelOf = (map) => loadFiles({ 'pond.bsp': map }, 'pond').level;
const replayOn = (map) =>
  fileOf('match.coldsnap', new Recorder({ level: levelOf(map), rules: createRules(), seed: 1 }).toBytes());

describe("on a screen with no use for files, such as a match or a guest's lobby", () => {
  it.each([
    [() => fileOf('pond.bsp', newMap()), 'Added pond to your maps. Only the host can choose a map'],
    [() => fileOf('download', buildPk3({ 'maps/pond.bsp': newMap() })), 'Added pond to your maps'],
    [() => pk3Of('stone.pk3', TEXTURES), 'There is no map in stone.pk3'],
    [() => replayOn(newMap()), 'Cannot watch match.coldsnap here'],
    [() => fileOf('log.txt', Buffer.from(`\ufeff${logOf(HEADER)}`, 'utf16le')), 'Cannot watch log.txt here'],
    [() => fileOf('maps.rar', 'Rar!\x1a\x07'), 'this is a RAR archive'],
    [() => fileOf('notes.txt', 'Buy fish'), 'Cannot open notes.txt: not a Coldsnap replay or a Quake 3 map.'],
    [() => fileOf('pond.pk3', ''), 'the file is empty'],
    [
      () => folderOf('Holiday', { 'film.mp4': 'x' }),
      'Cannot open Holiday: the folder holds no map, texture or replay.',
    ],
    [() => folderOf('pond', { 'pond.bsp': null }), 'Cannot open pond/pond.bsp: it cannot be read'],
  ])('drop %# is answered', async (item, answer) => {
    const { notices } = await openPage();
    drop(item());
    await until(() => expect(notices.text()).toContain(answer));
  });
});

describe('on the list of replays', () => {
  async function openList(served) {
    const page = await openPage(served);
    const scenes = [];
    const library = new ReplayLibrary((scene) => scenes.push(scene));
    const list = show(() => listScreen(library, () => {}).content);
    const opened = () => until(() => scenes.pop().level);
    return { ...page, opened, says: (words) => until(() => expect(list.text()).toContain(words)) };
  }
  const added = (count) => until(() => expect(ownPiles.value).toHaveLength(count));

  it.each(['film.mp4', 'film.coldsnap'])('%s is refused from its start', async (name) => {
    const { says } = await openList();
    const film = fileOf(name, new Uint8Array(8 * MEGABYTE));
    const slice = vi.spyOn(film, 'slice');
    drop(film);
    await says(`Cannot open ${name}: not a Coldsnap replay`);
    expect(Math.max(...slice.mock.calls.map(([, end]) => end))).toBeLessThanOrEqual(2 * MEGABYTE);
  });

  it('each file that is refused gets its cause', async () => {
    const { says } = await openList();
    drop(fileOf('empty.coldsnap', ''), fileOf('notes.txt', 'Buy fish'));
    await says('Cannot open empty.coldsnap: the file is empty. Cannot open notes.txt: not a Coldsnap replay');
  });

  it('a replay that comes with its map opens at once', async () => {
    const { opened } = await openList();
    const map = newMap();
    drop(replayOn(map), fileOf('renamed.bsp', map));
    expect((await opened()).physics.hash).toBe(levelOf(map).physics.hash);
  });

  it.each(['a-older.pk3', 'pond.pk3'])(
    'a replay takes the exact %s, though a newer version was added',
    async (name) => {
      const { opened, says } = await openList();
      const old = newMap();
      drop(pk3Of('pond.pk3', { 'maps/pond.bsp': newMap() }), fileOf('pond.bsp', newMap()));
      await added(2);
      drop(replayOn(old));
      await says('This replay was played on pond. Add that map');
      drop(pk3Of(name, { 'maps/pond.bsp': old }));
      expect((await opened()).physics.hash).toBe(levelOf(old).physics.hash);
      expect(ownPiles.value).toHaveLength(3);
    },
  );

  it.each(['cache', 'server'])(
    'a bare copy of its map does not take the place of the textured one in the %s',
    async (place) => {
      const map = newMap();
      const textured = buildPk3({ 'maps/pond.bsp': map, ...TEXTURES });
      const { opened } = await openList(place === 'server' ? { pond: textured } : {});
      const { fromFiles } = await import('../../src/app/maps/shelf.ts');
      for (const file of [
        ...(place === 'cache' ? [fileOf('pond.pk3', textured)] : []),
        fileOf('pond.bsp', map),
      ]) {
        drop(file);
        await added(1);
        await fromFiles('pond', {});
        ownPiles.value = [];
      }
      drop(replayOn(map));
      expect((await opened()).scenery.images).toHaveLength(1);
    },
  );
});

it('the viewer takes textures for its map, and says when a file has none of them', async () => {
  const { notices } = await openPage();
  const map = newMap();
  const [level, shown] = [levelOf(map), []];
  const viewer = show(Textures, { level, onLevel: (better) => shown.push(better) });
  drop(fileOf('pond.bsp', map));
  await until(() => expect(notices.text()).toContain('no texture that this map lacks'));
  expect(viewer.find('Add textures')).toBeDefined();
  drop(pk3Of('stone.pk3', TEXTURES));
  await until(() => expect(viewer.find('Add textures')).toBeUndefined());
  expect(shown.map(({ scenery, physics }) => [scenery.images.length, physics === level.physics])).toEqual([
    [1, true],
  ]);
});
