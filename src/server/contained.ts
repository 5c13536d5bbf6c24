import { terminalSafe } from './terminal-safe.ts';

/** Makes an error in handling one visitor end that visitor's connection, and not the process. */
export function contained<Values extends unknown[]>(
  connection: { terminate(): void } | { destroy(): void },
  handler: (...values: Values) => void,
): (...values: Values) => void {
  return (...values) => {
    try {
      handler(...values);
    } catch (error) {
      console.error(`coldsnap: closed a connection after ${terminalSafe(String(error))}`);
      if ('terminate' in connection) connection.terminate();
      else connection.destroy();
    }
  };
}
