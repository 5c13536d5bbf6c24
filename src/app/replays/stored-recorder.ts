import type { SeatNames } from '../../replay/format.ts';
import { type MatchDetails, Recorder } from '../../replay/recorder.ts';
import { Phase, type World } from '../../sim/world.ts';
import { isBrief, type ReplayStore, replayStore, type StoredMatch } from './store.ts';

/** A recorder whose chunks also go to the browser's store, for as long as the store takes them. */
export class StoredRecorder {
  readonly recorder: Recorder;
  readonly match: StoredMatch;
  private readonly onProblem: (message: string) => void;
  private store?: ReplayStore;
  private hasFailed = false;
  private readonly waiting: Uint8Array[] = [];
  private storedChunks = 0;
  /** As of the last time that room was made for the match. */
  private wasBrief?: boolean;

  /** `onProblem` is called at most once. */
  constructor(details: MatchDetails, onProblem: (message: string) => void) {
    const now = new Date();
    this.onProblem = onProblem;
    this.match = {
      id: crypto.getRandomValues(new Uint32Array(2)).join('-'),
      startedAtMs: now.getTime(),
      updatedAtMs: now.getTime(),
      levelName: details.level.name,
      levelTitle: details.level.title,
      people: [],
      ticks: 0,
      scores: [0, 0],
      bytes: 0,
      isFinished: false,
    };
    this.recorder = new Recorder({ ...details, startedAt: now.toISOString() }, (chunk) => {
      if (!this.hasFailed) this.waiting.push(chunk);
      // A closing page may get only one transaction through, so its last chunks go together.
      queueMicrotask(() => this.storeWaiting());
    });
    this.connect().catch((error) => this.fail(error));
  }

  recordTick(world: World, commands: Int32Array): void {
    if (this.recorder.isFinished) return;
    this.match.ticks++;
    this.match.scores[0] = world.game.scores[0];
    this.match.scores[1] = world.game.scores[1];
    this.match.isDecided ||= world.game.phase === Phase.MatchEnd;
    this.recorder.recordTick(world, commands);
  }

  setNames(names: SeatNames): void {
    const { match } = this;
    match.people = [...new Set([...match.people, ...Object.values(names)])].filter((name) => name !== null);
    this.recorder.setNames(names);
  }

  private async connect(): Promise<void> {
    this.store = await replayStore();
    this.storeWaiting();
  }

  /** A match that ends before its first tick leaves nothing in the list. */
  private storeWaiting(): void {
    const { store, match } = this;
    if (!store || match.ticks === 0 || this.waiting.length === 0) return;
    match.updatedAtMs = Date.now();
    const chunks = this.waiting.splice(0);
    for (const chunk of chunks) match.bytes += chunk.length;
    match.isFinished = this.recorder.isFinished;
    store.append(match, this.storedChunks, ...chunks).catch((error) => this.fail(error));
    this.storedChunks += chunks.length;
    if (this.wasBrief === isBrief(match)) return;
    this.wasBrief = isBrief(match);
    store.trim().catch((error) => this.fail(error));
  }

  private fail(error: unknown): void {
    if (this.hasFailed) return;
    this.hasFailed = true;
    this.waiting.length = 0;
    const isFull = (error as Error | null)?.name === 'QuotaExceededError';
    const cause = isFull ? "This browser's storage is full" : 'This browser does not allow storage';
    this.onProblem(`${cause}, so this match will not be kept. "Save replay" in the pause menu still works.`);
  }
}
