#!/usr/bin/env node
import { writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { CommanderError } from 'commander';
import { FILE_ERRORS } from './files.ts';
import { EXIT_CHECK_FAILED, EXIT_UNUSABLE_INPUT, printProblem, UnusableInput } from './output.ts';
import { createProgram } from './program.ts';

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

// Node writes to a file once, and ignores how little of it a filling disk took. This writes it all, or fails.
if (!((process.stdout as object) instanceof Socket)) {
  process.stdout._write = (chunk, _encoding, done) => {
    try {
      writeFileSync(process.stdout.fd, chunk);
    } catch (error) {
      return done(error as Error);
    }
    done();
  };
}

// A reader that has seen enough, such as `head`, closes the pipe. That is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') process.exit();
  printProblem(`cannot write the output: ${FILE_ERRORS[error.code ?? ''] ?? error.code}`);
  process.exit(EXIT_UNUSABLE_INPUT);
});

try {
  await createProgram().parseAsync();
} catch (error) {
  process.exitCode = exitCodeFor(error);
}
