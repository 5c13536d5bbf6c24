/**
 * Who called the caller of the function that made this trace, as `file:line:column`. That is its third frame, on V8 and
 * on the other engines.
 */
export function callerIn(stack = ''): string {
  const frames = stack
    .split('\n')
    .filter((line) => /:\d+:\d+\)?$/.test(line) && !line.includes('api/exact-math'));
  const place =
    /^(?:.*? \(|\s*at (?:async )?|.*?@)(.*?)\)?$/.exec(frames[2] ?? '')?.[1] ?? 'an unknown place';
  if (!place.startsWith('file://')) return place;
  return decodeURIComponent(place.replace(/^file:\/\/(\/(?=[A-Za-z]:))?/, '').replace(/\?[^:]*/, ''));
}
