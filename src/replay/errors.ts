import { rethrow } from '../level/rethrow.ts';
import { ReplayError } from './format.ts';

/** The simulation refuses bad data with a RangeError. Here that is the file's fault. */
export const asFileError = <T>(work: () => T): T =>
  rethrow(RangeError, ({ message }) => new ReplayError('invalid', message), work);

const at = (place: string, error: ReplayError) =>
  error.problem === 'invalid' ? new ReplayError('invalid', `${place}: ${error.message}`) : error;

/** Says where in the file a fault was found. */
export const withPlace = <T>(place: string, work: () => T): T =>
  rethrow(ReplayError, (error) => at(place, error), work);
