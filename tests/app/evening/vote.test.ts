// @vitest-environment happy-dom
import { act } from 'preact/test-utils';
import { beforeEach, expect, it, vi } from 'vitest';
import { Summary } from '../../../src/app/evening/summary.tsx';
import { Vote } from '../../../src/app/evening/vote.ts';
import { Lobby } from '../../../src/app/lobby/lobby.tsx';
import { arenaChoice, parseChoices } from '../../../src/app/play/setup.ts';
import { MODES } from '../../../src/sim/modes/index.ts';
import { freshBrowser, newsOf, openRoom, show } from '../support.ts';
import { resultWith } from './results.ts';

beforeEach(freshBrowser);

/** A room whose match has just ended. Its game is the lab's, so the result and the world's clock are given here. */
function afterMatch(names, { scores, freezes = [] } = {}) {
  const { stays, settle, join, lab } = openRoom(...names);
  const pass = (ms) => {
    for (let left = ms; left > 0; left -= 250) {
      settle(250);
      act(() => void vi.advanceTimersByTime(250));
    }
  };
  stays[0].start();
  pass(1000);
  const players = stays.map(({ facts: { me } }, at) => ({ ...me, freezes: freezes[at] ?? 0 }));
  const result = resultWith(players, scores);
  const game = { ticksLeft: 30_000 };
  const sitDown = (stay) => {
    lab.runUntil(() => (stay.room.match ? null : 'no match'), 10_000);
    const { match } = stay.room;
    const showing = new AbortController();
    const view = {
      id: match.id,
      confirmed: { world: { game } },
      get confirmedTick() {
        return match.confirmedTick;
      },
    };
    stay.room.on('matchEnd', () => showing.abort());
    const vote = new Vote(stay, view, result, showing.signal);
    return Object.assign(show(Summary, { stay, result, vote }), { vote });
  };
  const screens = stays.map(sitDown);
  pass(500);
  const { cards } = screens[0].vote.ballot;
  const levelOf = ({ arena }) => arenaChoice(arena ?? 'station');
  const labels = cards.map((card) => `${MODES[card.mode].title} on ${levelOf(card).title}`);
  const firstId = stays[0].room.match.id;
  /** The card that this player's match is of, once it is a new one. */
  const cardPlayed = ({ room: { match } }) =>
    match?.id === firstId
      ? 'none yet'
      : `${MODES[match.setup.rules.mode].title} on ${match.setup.level.title}`;
  return { stays, screens, pass, join, sitDown, labels, cardPlayed, game };
}

const rowsOf = ({ host }) => [...host.querySelectorAll('tbody tr')].map((row) => row.textContent);

it('starts the card with most votes soon after the last, and keeps the votes out of the chat', () => {
  const { stays, screens, pass, labels, cardPlayed } = afterMatch(['Ana', 'Ben', 'Cy']);
  expect(screens.map(({ text }) => /You win!|Coral wins!/.exec(text())[0])).toEqual([
    'You win!',
    'Coral wins!',
    'You win!',
  ]);
  screens[0].click(labels[0]);
  screens[1].click(labels[2]);
  pass(5000);
  expect(screens[2].host.querySelector(`[aria-label="${labels[2]}"] .voters`).title).toBe('Ben');
  expect(screens[2].text()).toMatch(/closes in 1[56] s/);
  screens[2].click(labels[2]);
  pass(3500);
  expect(stays.map(cardPlayed)).toEqual(Array(3).fill(labels[2]));
  expect(stays.flatMap(newsOf).join()).not.toContain('/vote');
});

it("waits for a first vote, then 20 s for the others, and lets the host's break a tie", () => {
  const { stays, screens, pass, labels, cardPlayed } = afterMatch(['Ana', 'Ben', 'Cy']);
  pass(2000);
  expect(screens[1].text()).toContain('Vote for the next match');
  screens[0].click(labels[1]);
  screens[1].click(labels[0]);
  pass(19_000);
  expect(cardPlayed(stays[2])).toBe('none yet');
  pass(2500);
  expect(cardPlayed(stays[2])).toBe(labels[1]);
});

it('lets the host start at once, and gets the last of a flurry of votes past the limit on chat', () => {
  const { stays, screens, pass, labels, cardPlayed } = afterMatch(['Ana', 'Ben']);
  for (const card of [0, 1, 0, 1, 0, 1, 0, 2]) screens[1].click(labels[card]);
  pass(2000);
  expect(screens[1].find('Start now')).toBeUndefined();
  screens[0].click('Start now');
  pass(1000);
  expect(cardPlayed(stays[1])).toBe(labels[2]);
});

it('lets the host start though the others would rather go to the lobby', () => {
  const { stays, screens, pass, labels, cardPlayed } = afterMatch(['Ana', 'Ben']);
  screens[1].click('Back to lobby');
  pass(500);
  screens[0].click('Start now');
  pass(1000);
  expect(cardPlayed(stays[1])).toBe(labels[0]);
});

it('starts at once for someone alone, by a digit too', () => {
  const { stays, labels, cardPlayed, pass } = afterMatch(['Ana']);
  act(
    () => void document.body.dispatchEvent(new KeyboardEvent('keydown', { code: 'Digit2', bubbles: true })),
  );
  pass(250);
  expect(cardPlayed(stays[0])).toBe(labels[1]);
});

it.each([
  ['the host says so', ({ screens }) => screens[0].click('Back to lobby')],
  [
    'most vote for it',
    ({ screens, labels }) => screens.map((screen, at) => screen.click(at ? 'Back to lobby' : labels[0])),
  ],
  ['nobody ever votes', ({ game }) => Object.assign(game, { ticksLeft: 1000 })],
])('goes back to the lobby when %s', (_, happen) => {
  const evening = afterMatch(['Ana', 'Ben', 'Cy']);
  happen(evening);
  evening.pass(3500);
  expect(evening.stays.map(({ room }) => room.phase)).toEqual(['lobby', 'lobby', 'lobby']);
});

it('keeps the table and the votes through a reload and a change of host, and shows them to a latecomer', () => {
  const { stays, screens, pass, labels, join, sitDown, cardPlayed } = afterMatch(['Ana', 'Ben', 'Cy'], {
    freezes: [1, 7, 4],
  });
  const table = ['Cy1/140', 'Ana1/110', 'Ben0/170'];
  screens[1].click(labels[1]);
  pass(500);
  stays[1].page.transport.kill();
  const ben = join('Ben', { secret: stays[1].room.secret });
  const reloaded = sitDown(ben);
  expect(reloaded.find(labels[1]).getAttribute('aria-pressed')).toBe('true');
  stays[0].room.leave();
  pass(3000);
  const di = join('Di');
  expect([reloaded, screens[2], sitDown(di)].map(rowsOf)).toEqual([table, table, table]);
  screens[2].click(labels[1]);
  pass(20_000);
  expect(cardPlayed(di)).toBe(labels[1]);
  [ben, stays[2], di].find(({ facts }) => facts.isHost).room.returnToLobby();
  pass(500);
  expect(rowsOf(show(Lobby, { stay: di }))).toEqual(table);
  // A room that is made again from a ticket is given these.
  expect(parseChoices(JSON.parse(JSON.stringify(di.facts.choices))).evening.table).toHaveLength(3);
});

it('deals new teams after a rout without showing the lobby, and keeps them after a close match', () => {
  for (const [scores, isParted] of [
    [[5, 0], true],
    [[5, 4], false],
  ]) {
    const { stays, screens, pass } = afterMatch(['Ana', 'Ben', 'Cy', 'Di'], {
      scores,
      freezes: [9, 1, 8, 2],
    });
    expect(screens[3].text().includes('New teams')).toBe(isParted);
    screens[0].click('Start now');
    pass(1000);
    const teams = stays.map(({ room }) => room.match.seat % 2);
    expect([teams[0] !== teams[2], teams.filter(Boolean).length]).toEqual([isParted, 2]);
    expect(stays.flatMap(newsOf).join()).not.toContain('back to the lobby');
  }
});
