import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, test } from 'vitest';
import { expectAgreement } from '../support/agreement.ts';
import { Host, lacks, launchBrowser, serveGame } from '../support/index.ts';
import { hostingExample } from '../support/manual.ts';
import { createRoom, openUndrawnGame, startMatch, waitForText } from '../support/players.ts';

const SECRET = 'a-secret-for-this-test';

describe.skipIf(lacks('chromium', 'namespaces', 'turnserver'))(
  'two players who cannot reach each other, on a server whose own relay is off',
  () => {
    let hub, browsers, coturn;

    beforeAll(async () => {
      hub = await Host.open();
      browsers = await Promise.all([1, 2].map(async () => launchBrowser(await hub.addNeighbour())));
      const port = await hub.freePort();
      const config = join(hub.folder, 'turnserver.conf');
      writeFileSync(config, hostingExample('ini', { 'A-LONG-RANDOM-SECRET': SECRET, 3478: port }));
      const addresses = [
        `--listening-ip=${hub.address}`,
        `--relay-ip=${hub.address}`,
        `--allowed-peer-ip=${hub.address}`,
      ];
      const files = [`--pidfile=${hub.folder}/pid`, `--db=${hub.folder}/db`, '--log-file=stdout'];
      await hub.start('turnserver', ['-c', config, ...addresses, ...files], /Total General servers/i);
      coturn = `${hub.address}:${port}`;
    });
    afterAll(() => hub.close());

    async function meet(flags) {
      const { lanUrl } = await serveGame(hub, {
        flags: ['--no-relay', ...flags],
        env: { COLDSNAP_TURN_SECRET: SECRET },
      });
      const creator = await openUndrawnGame(browsers[0], lanUrl);
      return [creator, await openUndrawnGame(browsers[1], `${lanUrl}?room=${await createRoom(creator)}`)];
    }

    test('are told that a relay is needed, when there is only STUN', async () => {
      const pages = await meet(['--stun', `stun:${coturn}`]);
      await waitForText(pages[1], 'A relay is needed');
      await Promise.all(pages.map((page) => page.close()));
    });

    test('play through coturn, and the lobby says so', async () => {
      const pages = await meet(['--stun', `stun:${coturn}`, '--turn', `turn:${coturn}`]);
      await Promise.all(pages.map((page) => waitForText(page, 'relayed')));
      await startMatch(pages);
      await expectAgreement(pages);
    });
  },
);
