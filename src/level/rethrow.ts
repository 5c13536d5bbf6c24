/** Runs `work`, and turns an error of one kind into another. The rest are bugs, and pass through. */
export function rethrow<Kind extends Error, T>(
  kind: new (...values: never[]) => Kind,
  convert: (error: Kind) => Error,
  work: () => T,
): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof kind ? convert(error) : error;
  }
}
