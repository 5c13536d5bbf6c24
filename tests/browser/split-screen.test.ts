import { describe, expect, it, onTestFinished } from 'vitest';
import { expectAgreement } from '../support/agreement.ts';
import { Host, lacks, launchBrowser, serveGame } from '../support/index.ts';
import { addPlayer, fakePads, holdPad, unplugPad } from '../support/pads.ts';
import {
  createRoom,
  openUndrawnGame,
  startMatch,
  waitForHumans,
  waitForStatus,
  waitForText,
} from '../support/players.ts';

describe.skipIf(lacks('chromium'))('a split screen', () => {
  it('plays a friend elsewhere, and keeps its seats over an unplugged pad and a reload', async () => {
    const host = await Host.open();
    onTestFinished(() => host.close());
    const [{ url }, browser] = await Promise.all([serveGame(host), launchBrowser(host)]);
    const friend = await openUndrawnGame(browser, url);
    const sofa = await openUndrawnGame(browser, `${url}?room=${await createRoom(friend)}`, {
      prepare: fakePads,
    });
    await addPlayer(sofa, 1);
    await waitForText(friend, 'joined, on a split screen');
    await startMatch([friend, sofa], 3);
    await sofa.waitForFunction(() => document.querySelectorAll('.hud:not([hidden])').length === 2);

    await holdPad(sofa, 1, { axes: [0, -1, 0, 0] });
    // A longer step would be a respawn.
    await waitForStatus(friend, ({ players }) => {
      const [x, y] = players[2].position;
      const steps = Math.hypot(x - window.lastPlace?.[0], y - window.lastPlace?.[1]);
      window.lastPlace = [x, y];
      return steps > 5 && steps < 200;
    });

    await unplugPad(sofa, 1);
    expect((await waitForHumans(friend, 2)).players[2].bot).toBe(true);
    await waitForText(sofa, 'A bot is playing for you');
    await holdPad(sofa, 0);
    const { players } = await waitForHumans(friend, 3);

    await sofa.reload();
    await waitForText(sofa, 'A bot is playing for you');
    await holdPad(sofa, 0);
    const names = (list) => list.map(({ name }) => name);
    expect(names((await waitForHumans(sofa, 3)).players)).toEqual(names(players));
    await expectAgreement([friend, sofa]);
    expect([...friend.errors, ...sofa.errors]).toEqual([]);
  });
});
