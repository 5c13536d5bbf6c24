#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import * as map from './commands/map.ts';
import * as replay from './commands/replay.ts';
import * as serve from './commands/serve.ts';
import * as simulate from './commands/simulate.ts';
import * as stress from './commands/stress.ts';
import { EXIT_CHECK_FAILED, EXIT_UNUSABLE_INPUT, printProblem, UnusableInput } from './output.ts';

const { version, description } = JSON.parse(
  readFileSync(new URL('../../package.json', import.meta.url), 'utf8'),
);

const program = new Command('coldsnap')
  .description(description)
  .version(version)
  .exitOverride()
  .configureOutput({ outputError: (text) => printProblem(oneLine(text)) })
  .addHelpText('beforeAll', ({ error, command }) => (error ? demandSubcommand(command) : ''));

for (const command of [serve, simulate, replay, stress, map]) command.register(program);

/** Commander would answer a missing command with the whole help on stderr. */
function demandSubcommand(parent: Command): never {
  const names = parent.commands.map((command) => command.name()).join(', ');
  throw new UnusableInput(
    `${parent.parent ? `${parent.name()} needs` : 'give'} a command: ${names} (see --help)`,
  );
}

/** Commander puts its "Did you mean" on a second line. */
function oneLine(text: string): string {
  return text
    .replace(/^error: /, '')
    .trim()
    .replace('\n(Did you mean', ' (Did you mean');
}

function exitCodeFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT_UNUSABLE_INPUT;
  if (error instanceof UnusableInput) {
    printProblem(error.message);
    return EXIT_UNUSABLE_INPUT;
  }
  if (process.env.COLDSNAP_DEBUG) throw error;
  printProblem(`${error} (this is a bug; set COLDSNAP_DEBUG=1 for its stack trace)`);
  return EXIT_CHECK_FAILED;
}

// A reader that has seen enough, such as `head`, closes the pipe. That is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') process.exit();
  printProblem(`cannot write the output: ${error.code}`);
  process.exit(EXIT_UNUSABLE_INPUT);
});

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = exitCodeFor(error);
}
