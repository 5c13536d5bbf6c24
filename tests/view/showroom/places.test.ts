import { expect, test } from 'vitest';
import { LOSER_SCALE, podiumPlaces, STEP_RADIUS } from '../../../src/view/showroom/places.ts';
import { stage } from '../../sim/stage.ts';

test.each([1, 2, 3, 4])(
  'with %i a side, everyone has room, no ice stands before a step, and the best winner stands highest',
  (teamSize) => {
    const { world } = stage({}, { teamSize });
    const best = 2 * teamSize - 1;
    world.game.winner = 1;
    world.players[best].thaws = 1;
    world.players[0].freezes = 9;
    const places = podiumPlaces(world).sort((a, b) => b.feet.z - a.feet.z);
    expect(places).toHaveLength(2 * teamSize);
    expect(places[0].seat).toBe(best);
    for (const { seat, feet, hasWon } of places) {
      expect([hasWon, feet.z > 0]).toEqual([seat % 2 === 1, seat % 2 === 1]);
      expect(places.filter((other) => other.feet.distanceTo(feet) < 50)).toHaveLength(1);
      const isBeside = (step) => Math.abs(feet.y - step.feet.y) > STEP_RADIUS + 30 * LOSER_SCALE;
      if (!hasWon) expect(places.filter((step) => step.hasWon && !isBeside(step))).toEqual([]);
    }
  },
);
