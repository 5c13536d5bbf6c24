// @vitest-environment happy-dom
import { act } from 'preact/test-utils';
import { beforeEach, expect, it, vi } from 'vitest';
import { Lobby } from '../../../src/app/lobby/lobby.tsx';
import { arenaChoice, parseChoices } from '../../../src/app/play/setup.ts';
import { Summary } from '../../../src/app/results/summary.tsx';
import { Vote } from '../../../src/app/results/vote.ts';
import { MODES } from '../../../src/sim/modes/index.ts';
import { freshBrowser, newsOf, openRoom, show } from '../support.ts';
import { resultWith } from './results.ts';

beforeEach(freshBrowser);

/** A room whose match has just ended. Its game is the lab's, so the result and the world's clock are given here. */
function afterMatch(names, { scores, freezes = [] } = {}) {
  const { models, settle, join, lab } = openRoom(...names);
  const pass = (ms) => {
    for (let left = ms; left > 0; left -= 250) {
      settle(250);
      act(() => void vi.advanceTimersByTime(250));
    }
  };
  models[0].start();
  pass(1000);
  const players = models.map(({ facts: { me } }, at) => ({ ...me, freezes: freezes[at] ?? 0 }));
  const result = resultWith(players, scores);
  const game = { ticksLeft: 30_000 };
  const sitDown = (model) => {
    lab.runUntil(() => (model.room.match ? null : 'no match'), 10_000);
    const { match } = model.room;
    const showing = new AbortController();
    const view = {
      id: match.id,
      confirmed: { world: { game } },
      get confirmedTick() {
        return match.confirmedTick;
      },
    };
    model.room.on('matchEnd', () => showing.abort());
    const vote = new Vote(model, view, result, showing.signal);
    return Object.assign(show(Summary, { model, result, vote }), { vote });
  };
  const screens = models.map(sitDown);
  pass(500);
  const { cards } = screens[0].vote.ballot;
  const levelOf = ({ arena }) => arenaChoice(arena ?? 'station');
  const labels = cards.map((card) => `${MODES[card.mode].title} on ${levelOf(card).title}`);
  const firstId = models[0].room.match.id;
  /** The card that this player's match is of, once it is a new one. */
  const cardPlayed = ({ room: { match } }) =>
    match?.id === firstId
      ? 'none yet'
      : `${MODES[match.setup.rules.mode].title} on ${match.setup.level.title}`;
  return { models, screens, pass, join, sitDown, labels, cardPlayed, game };
}

const rowsOf = ({ host }) => [...host.querySelectorAll('tbody tr')].map((row) => row.textContent);

it('counts a vote on a split screen for whoever pressed the button', () => {
  const { models, screens, pass, labels } = afterMatch(['Ana']);
  const [model] = models;
  model.room.localPlayers = 2;
  model.share({ outfit: 1, watches: false }, 1);
  pass(1000);
  model.splitScreen.value = { acting: 1 };
  screens[0].click(labels[2]);
  pass(1000);
  expect(model.facts.members.map((member) => screens[0].vote.choiceOf(member))).toEqual([undefined, 2]);
  expect(screens[0].vote.secondsLeft.value).toBeGreaterThan(10);
});

it('starts the card with most votes soon after the last', () => {
  const { models, screens, pass, labels, cardPlayed } = afterMatch(['Ana', 'Ben', 'Cy']);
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
  expect(models.map(cardPlayed)).toEqual(Array(3).fill(labels[2]));
});

it("waits for a first vote, then 20 s for the others, and lets the host's break a tie", () => {
  const { models, screens, pass, labels, cardPlayed } = afterMatch(['Ana', 'Ben', 'Cy']);
  pass(2000);
  expect(screens[1].text()).toContain('Vote for the next match');
  screens[0].click(labels[1]);
  screens[1].click(labels[0]);
  pass(19_000);
  expect(cardPlayed(models[2])).toBe('none yet');
  pass(2500);
  expect(cardPlayed(models[2])).toBe(labels[1]);
});

it('lets the host start at once, and counts the last of a flurry of votes', () => {
  const { models, screens, pass, labels, cardPlayed } = afterMatch(['Ana', 'Ben']);
  for (const card of [0, 1, 0, 1, 0, 1, 0, 2]) screens[1].click(labels[card]);
  pass(2000);
  expect(screens[1].find('Start now')).toBeUndefined();
  screens[0].click('Start now');
  pass(1000);
  expect(cardPlayed(models[1])).toBe(labels[2]);
});

it('lets the host start though the others would rather go to the lobby', () => {
  const { models, screens, pass, labels, cardPlayed } = afterMatch(['Ana', 'Ben']);
  screens[1].click('Back to lobby');
  pass(500);
  screens[0].click('Start now');
  pass(1000);
  expect(cardPlayed(models[1])).toBe(labels[0]);
});

it('starts at once for someone alone, by a digit too', () => {
  const { models, labels, cardPlayed, pass } = afterMatch(['Ana']);
  act(
    () => void document.body.dispatchEvent(new KeyboardEvent('keydown', { code: 'Digit2', bubbles: true })),
  );
  pass(250);
  expect(cardPlayed(models[0])).toBe(labels[1]);
});

it.each([
  ['the host says so', ({ screens }) => screens[0].click('Back to lobby')],
  [
    'most vote for it',
    ({ screens, labels }) => screens.map((screen, at) => screen.click(at ? 'Back to lobby' : labels[0])),
  ],
  ['nobody ever votes', ({ game }) => Object.assign(game, { ticksLeft: 1000 })],
])('goes back to the lobby when %s', (_, happen) => {
  const series = afterMatch(['Ana', 'Ben', 'Cy']);
  happen(series);
  series.pass(3500);
  expect(series.models.map(({ room }) => room.phase)).toEqual(['lobby', 'lobby', 'lobby']);
});

it('keeps the table and the votes through a reload and a change of host, and shows them to a latecomer', () => {
  const { models, screens, pass, labels, join, sitDown, cardPlayed } = afterMatch(['Ana', 'Ben', 'Cy'], {
    freezes: [1, 7, 4],
  });
  const table = ['Cy1/140', 'Ana1/110', 'Ben0/170'];
  screens[1].click(labels[1]);
  pass(500);
  models[1].page.transport.kill();
  const ben = join('Ben', { secret: models[1].room.secret });
  const reloaded = sitDown(ben);
  expect(reloaded.find(labels[1]).getAttribute('aria-pressed')).toBe('true');
  models[0].room.leave();
  pass(3000);
  const di = join('Di');
  expect([reloaded, screens[2], sitDown(di)].map(rowsOf)).toEqual([table, table, table]);
  screens[2].click(labels[1]);
  pass(20_000);
  expect(cardPlayed(di)).toBe(labels[1]);
  [ben, models[2], di].find(({ facts }) => facts.isHost).room.returnToLobby();
  pass(500);
  expect(rowsOf(show(Lobby, { model: di }))).toEqual(table);
  // A room that is made again from a kept seat is given these.
  expect(parseChoices(JSON.parse(JSON.stringify(di.facts.choices))).series.table).toHaveLength(3);
});

it('deals new teams after a rout without showing the lobby, and keeps them after a close match', () => {
  for (const [scores, isParted] of [
    [[5, 0], true],
    [[5, 4], false],
  ]) {
    const { models, screens, pass } = afterMatch(['Ana', 'Ben', 'Cy', 'Di'], {
      scores,
      freezes: [9, 1, 8, 2],
    });
    expect(screens[3].text().includes('New teams')).toBe(isParted);
    screens[0].click('Start now');
    pass(1000);
    const teams = models.map(({ room }) => room.match.seat % 2);
    expect([teams[0] !== teams[2], teams.filter(Boolean).length]).toEqual([isParted, 2]);
    expect(models.flatMap(newsOf).join()).not.toContain('back to the lobby');
  }
});
