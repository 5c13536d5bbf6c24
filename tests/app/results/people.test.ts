// @vitest-environment happy-dom
// Scores belong to people. These are real matches, in which people stand still and bots brawl.
import { beforeEach, expect, it } from 'vitest';
import { Recorder, readReplay, verifyReplay } from '../../../src/api/replay.ts';
import { awardsFor } from '../../../src/app/results/awards.ts';
import { resultOf } from '../../../src/app/results/result.ts';
import { countMatch } from '../../../src/app/results/standings.ts';
import { Summary } from '../../../src/app/results/summary.tsx';
import { compileLevel } from '../../../src/sim/collision/compile.ts';
import { createCommands, ROW_WORDS } from '../../../src/sim/command.ts';
import { TALLIES } from '../../../src/sim/game/tally.ts';
import { Match } from '../../../src/sim/match.ts';
import { createRules } from '../../../src/sim/rules.ts';
import { Phase } from '../../../src/sim/world.ts';
import { box, levelData, REST, vector } from '../../sim/stage.ts';
import { freshBrowser, newsOf, openRoom, show } from '../support.ts';

beforeEach(freshBrowser);

const spawns = [0, 1, 2, 3].map((seat) => ({
  position: vector([seat & 1 ? 300 : -300, seat & 2 ? 150 : -150, REST]).toPoint(),
  yaw: (seat & 1) * 32_768,
  team: seat & 1,
}));
const physics = compileLevel({ ...levelData(), spawns, brushes: [box([-500, -500, -64], [500, 500, 0])] });
const QUICK = { warmupTicks: 0, countdownTicks: 0, roundEndTicks: 6, spawnProtectionTicks: 0, warmth: 50 };
const rules = createRules({ ...QUICK, teamSize: 2, botSkill: 2, scoreLimit: 2, beamRefireTicks: 30 });
const [ANA, BEN, CY] = ['Ana', 'Ben', 'Cy'].map((name) => ({ id: name.toLowerCase(), name }));
const DEEDS = { freezes: 7, thaws: 3 };

function startMatch() {
  const match = new Match(physics, rules, 1);
  const recorder = new Recorder({
    level: { name: 'yard', title: 'Yard', physics, scenery: { kind: 'arena' } },
    rules,
    seed: 1,
  });
  const words = new Int32Array(ROW_WORDS);
  const commands = createCommands(words);
  /** `away` hold their seats, but a bot plays for them. */
  const play = (ticks, players, away = []) => {
    for (
      let left = ticks;
      left > 0 && (ticks < Infinity || match.world.game.phase !== Phase.MatchEnd);
      left--
    ) {
      const humans = players.reduce(
        (bits, each, seat) => bits | (each && !away.includes(each) ? 1 << seat : 0),
        0,
      );
      words.fill(0);
      for (const [seat, each] of players.entries()) commands[seat].outfit = each?.name.charCodeAt(0) & 63;
      match.step(words, humans, { players });
      recorder.recordTick(match.world, words);
    }
  };
  return { match, play, recorder, result: (people = [ANA, BEN, CY]) => resultOf(match, people) };
}

const talliesOf = (player) => Object.fromEntries(TALLIES.map((tally) => [tally, player[tally]]));

it.each([
  ['a moment later', 20],
  ['on the same tick', 0],
])("gives a newcomer nothing of a leaver's, when they take the seat %s", (_, emptyTicks) => {
  const { match, play, result } = startMatch();
  play(10, [ANA, BEN]);
  Object.assign(match.world.players[1], DEEDS);
  play(emptyTicks, [ANA]);
  play(Infinity, [ANA, CY]);
  const { players } = result();
  expect(players[1]).toMatchObject({ name: 'Cy', freezes: 0, thaws: 0 });
  expect(awardsFor(players)[1].deed).not.toMatch(/freeze|thaw/);
  expect(countMatch([], result(), [])).toContainEqual(expect.objectContaining({ name: 'Cy', freezes: 0 }));
});

it("keeps a person's tallies while they are away, and credits them with nothing that their bot does", () => {
  const { match, play, result } = startMatch();
  play(10, [ANA, BEN]);
  const before = [0, 1].map((seat) => talliesOf(Object.assign(match.world.players[seat], DEEDS)));
  play(Infinity, [ANA, BEN], [ANA, BEN]);
  expect(result().players.slice(0, 2).map(talliesOf)).toEqual(before);
  expect(result().players[2].freezes + result().players[3].freezes).toBeGreaterThan(0);
  expect(countMatch([], result(), [])).toMatchObject([0, 1].map(() => ({ played: 1, won: 0, ...DEEDS })));
});

it('gives the win to someone who was away only briefly, and a row to nobody who never played', () => {
  const { match, play, result } = startMatch();
  const everyone = [ANA, BEN, CY];
  play(10, everyone, [CY]);
  play(10, everyone, everyone);
  while (Math.max(...match.world.game.scores) < rules.scoreLimit) play(1, everyone, [CY]);
  play(Infinity, everyone, everyone);
  const table = countMatch([], result(), []);
  expect(table.map(({ name, won }) => [name, won])).toEqual(
    result().winner === 0
      ? [
          ['Ana', 1],
          ['Ben', 0],
        ]
      : [
          ['Ben', 1],
          ['Ana', 0],
        ],
  );
});

it('keeps the rows of those who share a page, when one goes and another takes their id', () => {
  const player = (id, name, freezes) => ({ id, name, freezes, thaws: 0, hasWon: false, present: true });
  const count = (table, ...players) => countMatch(table, { players }, players);
  const first = count([], player('ana-1', 'Ben', 5), player('ana-2', 'Cy', 1));
  const second = count(first, player('ana-1', 'Cy', 1), player('ana-2', 'Di', 0));
  expect(second.map(({ name, freezes }) => `${name} ${freezes}`)).toEqual(['Ben 5', 'Cy 2', 'Di 0']);
});

it('fixes the result when the match ends, and does not tell someone who joins at the podium that they won', () => {
  const { models } = openRoom('Ana', 'Cy');
  const [ana, cy] = models.map(({ facts }) => facts.me);
  const { match, play, result } = startMatch();
  const rehearsal = startMatch();
  rehearsal.play(Infinity, [ANA, BEN]);
  play(Infinity, rehearsal.result().winner === 0 ? [ana, BEN] : [BEN, ana]);
  const [before, outfit] = [result([ana]), match.world.players[0].outfit];
  play(30, []);
  play(30, [cy, cy]);
  const after = result([cy, ana]);
  expect([after, match.world.players[0].outfit]).toEqual([before, outfit]);
  const vote = { secondsLeft: { value: null }, choiceOf() {} };
  const [anas, cys] = models.map((model) => show(Summary, { model, result: after, vote }).text());
  expect([anas.includes('You win!'), cys.includes('You win!')]).toEqual([true, false]);
  expect(awardsFor(result([cy]).players), 'nor need a screen know the leaver').toEqual(
    awardsFor(before.players),
  );
});

it('replays a match in which a seat changed hands, from its commands alone', () => {
  const { match, play, recorder } = startMatch();
  while (match.world.players[1].timesFrozen === 0) play(1, [ANA, BEN]);
  play(30, [ANA, BEN], [BEN]);
  play(30, [ANA, CY]);
  expect(match.world.players[1].timesFrozen).toBe(0);
  expect(verifyReplay(readReplay(recorder.toBytes()), { map: physics })).toMatchObject({ ok: true });
});

it('does not announce "us against the bots" while the only opponent reloads', () => {
  const { models, settle } = openRoom('Ana', 'Ben', 'Cy');
  models[0].start();
  settle(1000);
  models[1].page.transport.close();
  settle(8000);
  expect(models[0].facts.members[1]).toMatchObject({ present: false, seat: 1 });
  expect(newsOf(models[0])).not.toContain('It is us against the bots.');
});
