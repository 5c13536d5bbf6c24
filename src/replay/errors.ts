import { ReplayError } from './format.ts';

/** The simulation refuses bad data with a RangeError. Here that is the file's fault. */
export function asFileError<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof RangeError ? new ReplayError('invalid', error.message) : error;
  }
}

/** Says where in the file a fault was found. */
export function withPlace<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof ReplayError) || error.problem !== 'invalid') throw error;
    throw new ReplayError('invalid', `${place}: ${error.message}`);
  }
}
