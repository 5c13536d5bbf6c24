import { expect, test } from 'vitest';
import { EventKind } from '../../../src/sim/events.ts';
import { Ping } from '../../../src/sim/game/calls.ts';
import { NONE } from '../../../src/sim/seats.ts';
import { Lens } from '../../../src/view/camera/lens.ts';
import { Soundscape } from '../../../src/view/sound/soundscape.ts';
import { Cue } from '../../../src/view/timeline/cue-queue.ts';

const SEAT_0 = { lens: new Lens(), viewer: 0, team: 0 };

/** What seat 0 hears from the origin, facing +X. */
function heard(cue, position = [100, 0, 0], volume = 1, others = []) {
  const sounds = [];
  const soundscape = new Soundscape({ play: (name, gain, pan) => sounds.push({ name, gain, pan }) });
  soundscape.volume = volume;
  const placed = Object.assign(new Cue(), { seat: 1, other: NONE }, cue);
  placed.position.set(...position);
  soundscape.play(placed, [SEAT_0, ...others], 0);
  return sounds;
}

const BEAM = { kind: EventKind.Beam };

test('every action has a sound', () => {
  const silent = Object.keys(EventKind).filter(
    (name) => heard({ kind: EventKind[name], value: 2 }).length === 0,
  );
  expect(silent).toEqual(['Stair']);
});

test('a sound comes from its side, and fades with distance', () => {
  expect(heard(BEAM, [0, -500, 0])[0].pan).toBeGreaterThan(0.5);
  expect(heard(BEAM, [0, 500, 0])[0].pan).toBeLessThan(-0.5);
  expect(heard(BEAM, [2000, 0, 0])[0].gain).toBeCloseTo(heard(BEAM, [1000, 0, 0])[0].gain / 2, 6);
  expect(heard(BEAM, [20_000, 0, 0])).toEqual([]);
});

test('the volume setting scales every sound, down to silence', () => {
  for (const cue of [BEAM, { kind: EventKind.Countdown }]) {
    expect(heard(cue, undefined, 0.5)[0].gain).toBe(0.25);
    expect(heard(cue, undefined, 0)).toEqual([]);
  }
});

test('your own hit is heard however far off it lands', () => {
  expect(heard({ kind: EventKind.Hurt, other: 0 }, [8000, 0, 0])).toMatchObject([{ name: 'hit', gain: 1 }]);
});

test('a freeze is not heard again when it is confirmed', () => {
  expect(heard({ kind: EventKind.Freeze, confirmed: true })).toEqual([]);
});

test('winning and losing a round sound different', () => {
  const names = [0, 1].map((value) => heard({ kind: EventKind.RoundEnd, value, confirmed: true })[0].name);
  expect(names).toEqual(['roundWon', 'roundLost']);
});

test('a ping is heard at any distance, but only from a teammate', () => {
  const sounds = [];
  const soundscape = Object.assign(new Soundscape({ play: (name) => sounds.push(name) }), { volume: 1 });
  const cue = Object.assign(new Cue(), { kind: EventKind.Ping, value: Ping.ThawMe });
  cue.position.x = 20_000;
  for (const team of [0, 1]) soundscape.play(cue, [SEAT_0], team);
  expect(sounds).toEqual(['thawMe']);
});

test('on a split screen a sound is heard once, by the nearest player, and a win for either is a win', () => {
  const far = { lens: new Lens(), viewer: 1, team: 1 };
  far.lens.position.x = 19_900;
  expect(heard(BEAM, [20_000, 0, 0], 1, [far])).toMatchObject([{ name: 'beam', gain: 1 }]);
  expect(heard({ kind: EventKind.Hurt, seat: 2, other: 1 }, [9000, 0, 0], 1, [far])).toMatchObject([
    { name: 'hit' },
  ]);
  const end = { kind: EventKind.RoundEnd, value: 1, confirmed: true };
  expect(heard(end, undefined, 1, [far])).toMatchObject([{ name: 'roundWon' }]);
});
