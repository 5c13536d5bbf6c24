// Runs one part for run.ts, which gives its name, the flags and when the run began.
// Its Markdown goes to standard output, and its JSON to descriptor 3.

import { readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { EXIT_CHECK_FAILED, EXIT_UNUSABLE_INPUT } from '../src/cli/output.ts';
import { Host, lacks, REPOSITORY } from '../tests/support/index.ts';
import { Checkout } from './checkout.ts';
import { section, withSection } from './markdown.ts';
import type { Options, Part } from './part.ts';
import { MODELLED } from './parts/index.ts';

export interface Flags extends Pick<Options, 'mode' | 'seed'> {
  beside?: string;
  write?: boolean;
  quick?: boolean;
  rows?: string;
  runs?: number;
}

const PAGE = new URL('../docs/figures.md', import.meta.url);
const name = process.argv[2];
const { beside, write, quick = false, rows = '', runs, mode, seed }: Flags = JSON.parse(process.argv[3]);
const part: Part<unknown> = (await import(`./parts/${name}.ts`)).default;

const { needs = [] } = part;
if (lacks(...needs.filter((need) => need !== 'maps'))) process.exit();
if (needs.includes('maps') && (await import('../tests/maps/openarena.ts')).lacksMaps) process.exit();

let host: Promise<Host> | undefined;
let isCompared = false;
const here = new Checkout('here', REPOSITORY, Number(process.argv[4]));
const checkouts = [here, ...(beside ? [new Checkout('beside', beside)] : [])];
const options: Options = {
  here,
  get checkouts() {
    isCompared = checkouts.length > 1;
    return checkouts;
  },
  quick,
  mode,
  seed,
  runs: (usual) => runs ?? (quick ? 1 : usual),
  pick(all) {
    const picked = Object.entries(all).filter(([row]) => row.includes(rows));
    if (picked.length > 0) return picked.slice(0, quick ? 1 : undefined);
    console.error(`No row of ${name} has "${rows}" in it. They are:\n${Object.keys(all).join('\n')}`);
    process.exit(EXIT_UNUSABLE_INPUT);
  },
  host: () => (host ??= Host.open()),
};

let figures: unknown;
try {
  figures = await part.measure(options);
} finally {
  await (await host)?.close();
}

const hardware = `${cpus().length} cores of ${cpus()[0].model}`;
const command = `\`npm run bench -- --only ${name}${isCompared ? ' --beside DIR' : ''}\``;
const source = MODELLED.includes(name)
  ? '**From a model,** by'
  : `On ${hardware}, with Node ${process.versions.node}, by`;
const written = section(part.title, [`${source} ${command}.`, ...part.describe(figures)]);
const problem = part.problem?.(figures);
if (problem) console.error(problem);
else if (write) writeFileSync(PAGE, withSection(readFileSync(PAGE, 'utf8'), written));
writeFileSync(3, JSON.stringify({ hardware, ...(part.keys?.(figures) ?? { [name]: figures }) }));
// Some parts leave timers and sockets behind.
process.stdout.write(written, () => process.exit(problem ? EXIT_CHECK_FAILED : 0));
