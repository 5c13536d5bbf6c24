// Has a Worker find the bots' ways round a level, while the page builds what is drawn.

import { keepNavigation, keptNavigation, navigationKey } from '../../sim/bots/navigation/navigation.ts';
import type { CompiledLevel } from '../../sim/collision/compile.ts';
import { createRules, type Rules } from '../../sim/rules.ts';
import { restoreNavigation, withoutShapes } from './cloned.ts';
import type { Order, Report } from './navigation.worker.ts';

interface Request {
  level: CompiledLevel;
  rules: Rules;
  key: string;
  keepGoing(progress: number): boolean;
  resolve(): void;
  reject(error: Error): void;
}

/** One serves for the life of the page, so that its code stays optimised. */
let worker: Worker | undefined;
/** The newest is served first. */
let requests: Request[] = [];
let serving: Request | undefined;
let orderId = 0;
let requestCount = 0;

const isSameWork = (a?: Request, b?: Request) => a?.level === b?.level && a?.key === b?.key;
const isReady = ({ level, key }: Pick<Request, 'level' | 'key'>) => keptNavigation(level)?.key === key;

function serveNewest(): void {
  const newest = requests.at(-1);
  if (isSameWork(newest, serving)) return;
  serving = newest;
  const work = newest && { level: withoutShapes(newest.level), rules: newest.rules };
  startNavigationWorker().postMessage({ id: ++orderId, work } satisfies Order);
}

function hear({ id, progress, navigation }: Report): void {
  if (id !== orderId || !serving) return;
  if (navigation) keepNavigation(serving.level, restoreNavigation(navigation));
  requests = requests.filter((request) => {
    const isWaiting = !isReady(request) && request.keepGoing(isSameWork(request, serving) ? progress : 0);
    if (!isWaiting) request.resolve();
    return isWaiting;
  });
  serveNewest();
}

function giveUp(): void {
  worker?.terminate();
  worker = serving = undefined;
  for (const { reject } of requests.splice(0))
    reject(new Error("the bots' routes could not be worked out. Check the connection, and try again"));
}

/** The page calls this as it opens, so that a match can start after the server has gone. */
export function startNavigationWorker(): Worker {
  if (worker) return worker;
  worker = new Worker(new URL('./navigation.worker.ts', import.meta.url), { type: 'module' });
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = worker.onmessageerror = giveUp;
  return worker;
}

/** Resolves once a `Match` on the level needs no more work, or `keepGoing` has said to stop. */
export async function prepareBots(
  level: CompiledLevel,
  rules: Rules,
  keepGoing: (progress: number) => boolean,
): Promise<void> {
  const key = navigationKey(rules);
  requestCount++;
  if (isReady({ level, key })) return;
  await new Promise<void>((resolve, reject) => {
    requests.push({ level, rules, key, keepGoing, resolve, reject });
    serveNewest();
  });
}

/** Starts on a level that will probably be played, by the usual rules. Any later request ends that. */
export function prepareBotsAhead(level: CompiledLevel): void {
  const own = requestCount + 1;
  // If it fails, the match asks again and says so.
  prepareBots(level, createRules({}), () => requestCount === own).catch(() => {});
}
