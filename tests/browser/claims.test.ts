import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Playback, readReplay, verifyReplay } from '../../src/api/replay.ts';
import { COMMAND_FIELDS, createCommands } from '../../src/sim/command.ts';
import { EventKind } from '../../src/sim/events.ts';
import { seconds } from '../../src/sim/math/fixed.ts';
import { step } from '../../src/sim/step.ts';
import { expectAgreement } from '../support/agreement.ts';
import { lacks } from '../support/index.ts';
import { addLag, chooseFromMenu, nextFrame, positionOf, waitTicks } from '../support/page.ts';
import { openUndrawnGame, statusOf } from '../support/players.ts';
import { downloadedReplay } from '../support/replays.ts';
import { startOneOnOne, takeAim } from './one-on-one.ts';
import { headingAtSpawn, hunt } from './play-hunter.ts';

/** Long enough to run out of the line of fire, and too short for the news to be drawn across 400 ms of lag. */
const HEAD_START_TICKS = 14;

/** The keys that take someone who faces `heading`, in degrees, across the line between two places. */
function keysAcross(heading, [x, y], [otherX, otherY]) {
  const angle = Math.atan2(otherY - y, otherX - x) - (heading * Math.PI) / 180;
  return Math.abs(Math.cos(angle)) > Math.SQRT1_2 ? ['KeyA', 'KeyD'] : ['KeyW', 'KeyS'];
}

function seatHitByBeam({ events }) {
  const all = Array.from({ length: events.count }, (_, at) => events.at(at));
  return all.find(({ kind }) => kind === EventKind.Beam)?.other;
}

/** For each of seat 0's claims: whom the beam hit, and whom it would have hit as a plain ray. */
function claimsIn(replay) {
  const playback = new Playback(replay);
  const { world, commands } = playback;
  const plain = world.over(world.words.slice());
  const plainCommands = createCommands();
  const found = [];
  for (; playback.step(); plain.words.set(world.words)) {
    if (commands[0].claimDistance === 0) continue;
    for (const [seat, command] of commands.entries())
      for (const { name } of COMMAND_FIELDS) plainCommands[seat][name] = command[name];
    plainCommands[0].claimDistance = 0;
    step(plain, plainCommands);
    found.push({ claimed: seatHitByBeam(world), plain: seatHitByBeam(plain) });
  }
  return found;
}

describe.skipIf(lacks('chromium'))('two people, with lag between them', () => {
  it('a beam at someone who has already dodged, unseen, hits them on both pages', async () => {
    const { host, hunter, prey } = await startOneOnOne(openUndrawnGame);
    await addLag(prey, 400);
    const { cursor, tick } = await takeAim(hunter);

    const heading = headingAtSpawn(await positionOf(prey));
    let shots = 0;
    await hunt(hunter, cursor, tick + seconds(90), async () => {
      await waitTicks(hunter, 30);
      if (!(await hunter.$('.hud-crosshair[data-mode="enemy"]'))) return;
      const key = keysAcross(heading, ...(await Promise.all([hunter, prey].map(positionOf))))[shots++ % 2];
      // Frames are rare here, so a click that a busy machine delays still finds the same one.
      await nextFrame(hunter);
      await prey.keyboard.down(key);
      const clickTick = (await statusOf(prey)).tick + HEAD_START_TICKS;
      await hunter.waitForFunction((at) => coldsnap.status().tick >= at, { polling: 5 }, clickTick);
      await hunter.mouse.down();
      await hunter.mouse.up();
      await prey.keyboard.up(key);
      await waitTicks(hunter, 80);
    });

    await expectAgreement([hunter, prey]);
    const file = await downloadedReplay(host, prey.browser(), 'station', () =>
      chooseFromMenu(prey, 'Save replay'),
    );
    const replay = readReplay(readFileSync(file));
    expect(verifyReplay(replay).ok).toBe(true);
    const claims = claimsIn(replay);
    console.info(`${shots} beams: ${JSON.stringify(claims)}`);
    expect(claims.filter(({ claimed }) => claimed !== 1)).toEqual([]);
    expect(claims).toContainEqual({ claimed: 1, plain: -1 });
    expect([...hunter.errors, ...prey.errors]).toEqual([]);
  });
});
