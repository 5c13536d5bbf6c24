// @vitest-environment happy-dom
import { act } from 'preact/test-utils';
import { describe, expect, it } from 'vitest';
import { MapPicker } from '../../../src/app/maps/picker.tsx';
import { arenaChoice } from '../../../src/app/play/setup.ts';
import { buildPk3, buildPng, loadFiles } from '../../level/quake/build-map.ts';
import { openRoom, show } from '../support.ts';
import { drop, fileOf, folderOf, newMap, openPage, pk3Of, TEXTURES, until } from './page.ts';

const hashOf = (map) => loadFiles({ 'test.bsp': map }).level.physics.hash;

async function openLobby(served, list) {
  const page = await openPage(served, list);
  const {
    models: [model],
  } = openRoom('Ana');
  const picker = show(MapPicker, { model });
  const cards = () => [...picker.host.querySelectorAll('.map-card')];
  return {
    ...page,
    ...picker,
    model,
    names: () => cards().map(({ dataset }) => dataset.map),
    card: (name) =>
      until(
        () => cards().find(({ dataset }) => dataset.map === name) ?? Promise.reject(Error(picker.text())),
      ),
    says: (words) => until(() => expect(picker.text()).toContain(words)),
    plays: (map) => until(() => expect(model.choices.level.hash).toBe(hashOf(map))),
    pause() {
      let resume;
      page.worker.hold = new Promise((resolve) => {
        resume = resolve;
      });
      return resume;
    },
  };
}

describe('the list', () => {
  it('shows the title, level shot and players of own and served maps, and searches them', async () => {
    const list = JSON.stringify({ name: 'dm1', title: 'Café Noir', players: 6, shot: 'dm1.shot' });
    const lobby = await openLobby({ dm1: '', bare: '' }, list);
    const shot = buildPng([9, 9, 9]);
    drop(
      pk3Of('two.pk3', {
        'maps/pond.bsp': newMap(),
        'maps/лёд.bsp': newMap('<b>'),
        'levelshots/pond.png': shot,
      }),
    );
    await lobby.says('Found 2 maps');
    for (const words of ['Duck Pondpond2 players', '<b>лёд', 'Café Noirdm12–6 players'])
      await lobby.says(words);
    const shots = () => [...lobby.host.querySelectorAll('img')].map(({ src }) => src);
    await until(() =>
      expect(shots()).toEqual([expect.stringMatching(/^blob:/), expect.stringMatching('/maps/dm1.shot$')]),
    );
    expect(lobby.names()).toEqual(['pond', 'лёд', 'dm1', 'bare']);
    for (const [search, found] of [
      ['noir CAFE', ['dm1']],
      ['ЛЕД', ['лёд']],
      ['fish', []],
    ]) {
      lobby.type('Search maps', search);
      expect(lobby.names()).toEqual(found);
    }
  });

  it('loads a map at one click, and asks for no file type, which iOS would grey out', async () => {
    const map = newMap();
    const lobby = await openLobby({ dm1: buildPk3({ 'maps/dm1.bsp': map }) });
    lobby.click('Quake 3 maps…');
    const card = await lobby.card('dm1');
    expect([...lobby.host.querySelectorAll('[type="file"]')].map(({ accept }) => accept)).toEqual([
      '',
      '',
      '',
    ]);
    card.click();
    await lobby.plays(map);
    expect(lobby.host.querySelector('dialog')).toBeNull();
  });
});

describe('added files', () => {
  it('are listed, and one that is removed gives way to the version before it', async () => {
    const lobby = await openLobby();
    const [first, second] = [newMap(), newMap()];
    drop(pk3Of('z-old.pk3', { 'maps/pond.bsp': first }));
    await lobby.plays(first);
    drop(pk3Of('a-new.pk3', { 'maps/pond.bsp': second }));
    await lobby.plays(second);
    lobby.click('Quake 3 maps…');
    await lobby.says('z-old.pk3 1 map');
    lobby.click('Remove a-new.pk3');
    (await lobby.card('pond')).click();
    await lobby.plays(first);
  });

  it('are not spoilt by a cut copy of their map', async () => {
    const lobby = await openLobby();
    const map = newMap();
    drop(fileOf('pond.bsp', map.subarray(0, 2000)));
    await lobby.says('Cannot use pond.bsp: the file is cut short');
    drop(pk3Of('pond.pk3', { 'maps/pond.bsp': map }));
    await lobby.plays(map);
  });

  it('go on working when one is renamed on the disk, and the list says which', async () => {
    const lobby = await openLobby();
    const [renamed, other] = [pk3Of('pond.pk3', { 'maps/pond.bsp': newMap() }), newMap()];
    drop(renamed);
    await lobby.says('Loaded pond');
    renamed.isGone = true;
    drop(fileOf('yard.bsp', other));
    await lobby.plays(other);
    lobby.click('Quake 3 maps…');
    await lobby.says('pond.pk3 no map');
    expect(lobby.host.querySelector('.piles .error').textContent).toContain('changed or moved');
  });

  it.each([
    [
      'a folder',
      (map) => [
        folderOf('pond', {
          maps: { 'pond.bsp': map },
          'readme.txt': 'Hi',
          textures: { test: { 'stone.png': buildPng([1, 2, 3]) } },
        }),
      ],
    ],
    [
      'a .bsp with loose images',
      (map) => [fileOf('pond.bsp', map), fileOf('stone.png', buildPng([1, 2, 3]))],
    ],
  ])('may be %s', async (_, itemsOf) => {
    const lobby = await openLobby();
    const map = newMap();
    drop(...itemsOf(map));
    await lobby.plays(map);
    expect(lobby.model.choices.level.warnings).toEqual([]);
  });

  it("give their textures to the server's map that is chosen", async () => {
    const lobby = await openLobby({ dm1: buildPk3({ 'maps/dm1.bsp': newMap() }) });
    lobby.click('Quake 3 maps…');
    (await lobby.card('dm1')).click();
    await lobby.says('Loaded dm1, with textures missing.');
    drop(pk3Of('textures.pk3', TEXTURES));
    await until(() => expect(lobby.model.choices.level).toMatchObject({ name: 'dm1', warnings: [] }));
  });

  it.each([
    () => fileOf('holiday.png', buildPng([4, 5, 6])),
    () => pk3Of('sounds.pk3', { 'sound/brr.wav': Buffer.from('brr') }),
  ])('are not called loaded if they hold nothing for the map that is chosen (%#)', async (item) => {
    const lobby = await openLobby();
    drop(pk3Of('pond.pk3', { 'maps/pond.bsp': newMap(), ...TEXTURES }));
    await lobby.says('Loaded pond');
    drop(item());
    await lobby.says(`There is no map in ${item().name}, and no new texture for pond.`);
    expect(lobby.text()).not.toContain('Loaded');
  });
});

describe('Start', () => {
  function startsOf({ room }) {
    const starts = [];
    room.start = ({ level }) => starts.push(level.name);
    return starts;
  }

  it('waits for a map from the moment that it is dropped, and starts once', async () => {
    const { model, notices } = await openLobby();
    const starts = startsOf(model);
    drop(fileOf('pond.bsp', newMap()));
    act(() => model.start());
    model.start();
    expect([starts, notices.text()]).toEqual([[], 'The match will start as soon as the map has loaded.']);
    await until(() => expect(starts).toEqual(['pond']));
  });

  it('does not start on the arena before, if the map cannot be loaded', async () => {
    const { model, notices } = await openLobby();
    const starts = startsOf(model);
    drop(fileOf('pond.bsp', 'IBSP'));
    model.start();
    await until(() => expect(notices.text()).toContain('has not started'));
    expect(starts).toEqual([]);
  });

  it('does not wait for a map once an arena has been chosen instead', async () => {
    const lobby = await openLobby();
    const starts = startsOf(lobby.model);
    const resume = lobby.pause();
    drop(fileOf('pond.bsp', newMap()));
    await lobby.says('Reading…');
    act(() => lobby.model.choose({ level: arenaChoice('floes') }));
    lobby.model.start();
    await until(() => expect(starts).toEqual(['floes']));
    resume();
    lobby.click('Quake 3 maps…');
    await lobby.card('pond');
    expect(lobby.model.choices.level.name).toBe('floes');
  });
});
