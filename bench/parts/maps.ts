import { FOLDER } from '../../tests/maps/openarena.ts';
import type { Checkout } from '../checkout.ts';
import { table } from '../markdown.ts';
import { definePart, inTurn, measureRows } from '../part.ts';
import { startMeasuredServer } from '../server/measured-server.ts';

const play = (name: string) => async (checkout: Checkout) =>
  checkout.run('simulate', '--map', FOLDER, '--name', name, '--seconds', 1).cpuSeconds;

async function listMaps(checkout: Checkout): Promise<number> {
  const { url, usage, stop } = await startMeasuredServer(checkout, '--maps', FOLDER);
  const before = await usage();
  await (await fetch(`${url}maps/index.jsonl`)).text();
  const after = await usage();
  stop();
  return (after.cpuMs - before.cpuMs) / 1000;
}

const JOBS = {
  "the server's first list of 72 maps": listMaps,
  '`simulate` for a second on `oa_spirit3`': play('oa_spirit3'),
  '`simulate` for a second on `islandctf`': play('islandctf'),
};

export default definePart({
  title: 'Maps',
  needs: ['maps'],
  measure: ({ checkouts, pick }) =>
    measureRows(inTurn(checkouts, pick(JOBS)), ([checkout, job]) => job(checkout)),
  describe: (figures) => [
    "OpenArena's maps, through the command. `simulate` includes starting Node, importing the map and the bots' survey.",
    table('', figures, { 'processor time, s': (seconds) => seconds }),
  ],
});
