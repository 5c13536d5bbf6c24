import { type MatchDetails, Recorder } from '../../replay/freeze-tag/recorder.ts';
import { Phase, type World } from '../../sim/world.ts';
import { isBrief, isConnectionLost, replayStore, type StoredMatch, storageProblem } from './store.ts';

/** A tab in the background may be unable to connect for a while, so a lost connection is tried again for a minute. */
const RETRY = { waitMs: 3000, times: 20 };

/** A recorder whose chunks also go to the browser's store, for as long as the store takes them. */
export class StoredRecorder {
  readonly recorder: Recorder;
  readonly match: StoredMatch;
  private hasFailed = false;
  private readonly chunks: Uint8Array[] = [];
  /** How many of them the store has, or is about to have. */
  private sentChunks = 0;
  private failures = 0;
  /** As of the last time that room was made for the match. */
  private wasBrief?: boolean;

  /** `onProblem` is called at most once. */
  constructor(
    details: MatchDetails,
    private readonly onProblem: (message: string) => void,
  ) {
    const now = new Date();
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
      this.chunks.push(chunk);
      this.match.bytes += chunk.length;
      // A closing page may get only one transaction through, so its last chunks go together.
      queueMicrotask(() => this.storeWaiting());
    });
    replayStore().catch((error) => this.fail(error));
  }

  /** Keeps the match's row in the list up to date. */
  countTick(world: World): void {
    if (this.recorder.isFinished) return;
    this.match.ticks++;
    this.match.scores[0] = world.game.scores[0];
    this.match.scores[1] = world.game.scores[1];
    this.match.isDecided ||= world.game.phase === Phase.MatchEnd;
  }

  /** A match that ends before its first tick leaves nothing in the list. */
  private async storeWaiting(): Promise<void> {
    const { match, chunks, sentChunks: from } = this;
    if (this.hasFailed || match.ticks === 0 || from === chunks.length) return;
    match.updatedAtMs = Date.now();
    match.people = [...this.recorder.people];
    match.isFinished = this.recorder.isFinished;
    const waiting = chunks.slice(from);
    this.sentChunks = chunks.length;
    try {
      const store = await replayStore();
      await store.append(match, from, ...waiting);
      this.failures = 0;
      if (this.wasBrief === isBrief(match)) return;
      this.wasBrief = isBrief(match);
      await store.trim();
    } catch (error) {
      this.sentChunks = Math.min(this.sentChunks, from);
      this.fail(error);
    }
  }

  private fail(error: unknown): void {
    if (this.hasFailed) return;
    if (isConnectionLost(error) && this.failures++ < RETRY.times) {
      setTimeout(() => this.storeWaiting(), RETRY.waitMs);
      return;
    }
    this.hasFailed = true;
    this.onProblem(
      `${storageProblem(error)}, so this match will not be kept. "Save replay" in the pause menu still works.`,
    );
  }
}
