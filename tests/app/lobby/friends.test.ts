// @vitest-environment happy-dom
import { signal } from '@preact/signals';
import { act } from 'preact/test-utils';
import { beforeEach, expect, it } from 'vitest';
import { InvitePanel } from '../../../src/app/lobby/invite.tsx';
import { Lobby } from '../../../src/app/lobby/lobby.tsx';
import { PauseMenu } from '../../../src/app/match/pause.tsx';
import { mendClicks } from '../../../src/app/ui/clicks.ts';
import { outfitOf } from '../../../src/view/outfits.ts';
import { freshBrowser, INVITATION, newsOf, openRoom, settingsFor, show, showNotices } from '../support.ts';

mendClicks();
beforeEach(freshBrowser);

const FRIENDS = ['Ana', 'Ben', 'Cy', 'Di', 'Ed', 'Flo', 'Gus', 'Hal', 'Ivy', 'Jo'];
const namesIn = ({ facts }) => facts.members.map(({ name }) => name);
const watching = ({ room }) => room.members.flatMap(({ seat, name }) => (seat === null ? name : []));

/** As the vote does after a match: counts it for all who played, and starts the next. */
function playNext(host, settle) {
  const { matches, table } = host.choices.series;
  const rows = host.facts.members.map(({ id, name, seat }) => {
    const played = (table.find((row) => row.id === id)?.played ?? 0) + Number(seat !== null);
    return { id, name, played, won: 0, freezes: 0, thaws: 0 };
  });
  host.publish({ series: { matches: matches + 1, table: rows, ballot: null } });
  settle();
  host.startWithTeams();
  settle(2000);
}

it('grows the teams for the seventh and eighth friend, but not for someone who came to watch', () => {
  const { models, join, settle } = openRoom(...FRIENDS.slice(0, 6));
  const [ana] = models;
  const watcher = join('Jo', { spectate: true }, { prefersToWatch: true });
  expect([ana.choices.rules.teamSize, watching(ana)]).toEqual([3, ['Jo']]);
  join('Gus');
  settle();
  expect([ana.choices.rules.teamSize, watching(ana)]).toEqual([4, ['Jo']]);
  join('Hal');
  show(Lobby, { model: watcher }).click('Ask to play');
  settle();
  expect(show(Lobby, { model: ana }).text()).toContain('plays next');
});

it('seats whoever came during a match in the next one', () => {
  const { models, join, settle } = openRoom(...FRIENDS.slice(0, 6));
  const [ana] = models;
  ana.start();
  settle(2000);
  join('Gus');
  expect(watching(ana)).toEqual(['Gus']);
  playNext(ana, settle);
  expect([watching(ana), ana.room.match.setup.rules.teamSize]).toEqual([[], 4]);
});

it('gives ten friends equal turns on the bench', () => {
  const { models, settle } = openRoom(...FRIENDS);
  const [ana] = models;
  ana.start();
  settle(2000);
  const benched = watching(ana);
  for (let match = 1; match < 5; match++) {
    playNext(ana, settle);
    benched.push(...watching(ana));
  }
  expect(benched.sort()).toEqual(FRIENDS);
});

it('rotates nobody after a match that was given up', () => {
  const { models, settle } = openRoom(...FRIENDS.slice(0, 9));
  models[0].start();
  settle(2000);
  models[0].room.returnToLobby();
  settle(2000);
  expect(watching(models[0])).toEqual(['Ivy']);
});

it('lets the host turn chat off, and anyone mute a player', () => {
  const { models, settle } = openRoom('Ana', 'Ben', 'Cy');
  const [ana, ben, cy] = models;
  const [hosts, cys] = [ana, cy].map((model) => show(Lobby, { model }));
  const say = (text) => {
    ben.room.chat(text);
    settle();
    return [ana, cy].map((model) => newsOf(model).includes(text));
  };
  expect(say('one')).toEqual([true, true]);
  cys.click('Mute Ben');
  expect([say('two'), newsOf(cy).includes('one')]).toEqual([[true, false], false]);
  cys.click('Unmute Ben');
  expect(say('three')).toEqual([true, true]);
  hosts.click('More');
  act(() =>
    [...hosts.host.querySelectorAll('label')].find((each) => each.textContent === 'Allow chat').click(),
  );
  settle();
  expect([say('four'), cys.find('Chat').disabled]).toEqual([[false, false], true]);
});

it('offers to lock the room after a removal, and a double click leaves it locked', () => {
  const { models, settle } = openRoom('Ana', 'Ben');
  const [lobby, notices] = [show(Lobby, { model: models[0] }), showNotices()];
  lobby.click('Remove Ben');
  notices.click('Lock it');
  settle();
  expect(models[0].room.locked).toBe(true);
  lobby.click('Unlock room');
  settle();
  lobby.click('Lock room');
  settle(100);
  lobby.click('Unlock room', 2);
  settle();
  expect(models[0].room.locked).toBe(true);
});

it('keeps names apart, however they are typed, and the first owner keeps theirs', () => {
  const { models, join, settle } = openRoom('Ana', 'Bob');
  for (const name of ['Bob', 'b\u200bOB']) join(name, {}, {}, 'Nippy Tux');
  models[0].rename('Bob');
  settle();
  expect(namesIn(models[1])).toEqual(['Bob 4', 'Bob', 'Bob 2', 'b\u200bOB 3']);
});

it.each([' ', '\u200b', '\u3164', '\u2800\u2800', '\u00ad \ufe0f', '\u0301'])(
  'takes %j for no name',
  (name) => {
    const settings = settingsFor('Pebble');
    settings.change({ name });
    expect(settings.current.name).toBe('Pebble');
  },
);

it("shows an outfit that is chosen in the lobby in everyone's roster", () => {
  const { models, settle } = openRoom('Ana', 'Ben');
  const [anas, bens] = models.map((model) => show(Lobby, { model }));
  bens.select('Hat', 'Crown');
  bens.select('Scarf', 'Dots');
  settle();
  expect(anas.host.querySelector('.team1 .face').dataset.outfit).toBe(`${outfitOf('Crown', 'Dots')}`);
});

it("offers each of the server's addresses", () => {
  const links = ['http://10.5.0.2:8080/?room=A', 'http://192.168.1.5:8080/?room=A'];
  const panel = show(InvitePanel, { invitation: { ...INVITATION, links, link: signal(links[0]) } });
  panel.select('Address', '192.168.1.5');
  expect(panel.find('Invitation link').value).toBe(links[1]);
});

it('does not say that a finished match goes on', () => {
  const [model] = openRoom('Ana').models;
  const text = show(PauseMenu, { model, actions: {}, isOver: true }).text();
  expect([text.includes('goes on'), text.includes('Back to the vote')]).toEqual([false, true]);
});
