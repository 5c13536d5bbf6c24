import { definePart } from '../part.ts';
import { describeSimulation } from '../sim/describe.ts';
import { simulateInChromium } from '../sim/engines.ts';

export default definePart({
  title: 'The simulation in Chromium',
  needs: ['chromium'],
  measure: async ({ host, quick }) => simulateInChromium(await host(), quick),
  describe: (figures) => [
    `The same as in Node, in ${figures.engine}, whose clock steps by 5 µs.`,
    ...describeSimulation(figures),
  ],
});
