// A late join, a rejoin, spectating and a repair all come down to one thing: taking another peer's confirmed state.
// A small state comes in the `snapshot` message. A large one is downloaded first, and brought up to date.

import { isSameStamp } from '../consensus/consensus.ts';
import { AWAY_MS, REPEAT_MS, WINDOW_MS } from '../durations.ts';
import type { AnySimulation } from '../game.ts';
import type { Peer } from '../link/peer.ts';
import type { Roster } from '../membership/roster.ts';
import { Throttle } from '../rate-limit.ts';
import type { RollbackSession } from '../rollback/session.ts';
import { bytesOf, checksumOf, type SavedState, saveState } from '../state/saved-state.ts';
import { MalformedMessage } from '../wire/bits.ts';
import { MAX_INLINE_BYTES, type Message } from '../wire/messages.ts';
import { Flag } from '../wire/packet.ts';
import type { RoomState } from '../wire/records.ts';
import { CatchUp, lastStretchTicks } from './catch-up.ts';
import { expand } from './large-messages.ts';
import { distrust, goesAsWords, inlineBytes, loadForeign } from './wire-state.ts';

/** A snapshot takes several datagrams, so the first is often lost. The second should already be on its way. */
const RETRY_MS = 1.25 * REPEAT_MS;
/** A download that is under way outlasts a change of source this short, since another would start from nothing. */
const KEEP_DONOR_MS = AWAY_MS;
/** A download that makes no progress for this long has lost a piece, and begins again. */
const STUCK_MS = 2 * WINDOW_MS;
const CATCH_UP_TICKS_PER_UPDATE = 32;

interface Download {
  readonly number: number;
  readonly donor: Peer;
  readonly startedAtMs: number;
  /** When its donor was last the one to ask. No other's snapshot would be taken. */
  chosenAtMs: number;
  /** When a piece last came, or a tick was played. */
  heardAtMs: number;
  catchUp?: CatchUp;
}

/** Asks for another peer's confirmed state, and takes it in. */
export class Snapshots {
  private readonly roster: Roster;
  private readonly session: RollbackSession<AnySimulation>;
  private readonly throttle = new Throttle();
  private download: Download | undefined;
  private downloads = 0;

  constructor(roster: Roster, session: RollbackSession<AnySimulation>) {
    this.roster = roster;
    this.session = session;
  }

  /** Asks `source`: by default the leader, or failing that any member who is in the match. */
  request(source = this.bestSource()): void {
    const { nowMs, awakeMs } = this.roster.time;
    this.playOn();
    if (!source || !this.throttle.allows(nowMs, Math.max(RETRY_MS, 2 * source.repeatMs(0)))) return;
    if (goesAsWords(this.session.confirmed)) {
      source.sendAttempt({ type: 'snapshotRequest' });
      return;
    }
    if (!this.download || !this.isWorthKeeping(this.download, source))
      this.download = {
        number: ++this.downloads,
        donor: source,
        startedAtMs: awakeMs,
        chosenAtMs: awakeMs,
        heardAtMs: -Infinity,
      };
    const { number, donor, catchUp } = this.download;
    if (donor === source) this.download.chosenAtMs = awakeMs;
    donor.sendAttempt({
      type: 'snapshotRequest',
      download: number,
      ...(catchUp && { reached: catchUp.tick }),
    });
  }

  /** Notes that a piece of a large message has come. */
  hear(peer: Peer): void {
    if (this.download?.donor === peer) this.download.heardAtMs = this.roster.time.awakeMs;
  }

  receive(peer: Peer, { download: number, tick, state, ticks }: Message<'history'>): void {
    const { download } = this;
    const { game } = this.session;
    if (download?.donor !== peer || download.number !== number) return;
    if (state) download.catchUp = new CatchUp(game, loadForeign(game.create(), state), tick);
    if (ticks) download.catchUp?.add(tick, ticks);
  }

  /** The snapshot's state, or null unless it was made under the room state that we hold. Throws if it is not of this game. */
  take(peer: Peer, snapshot: Message<'snapshot'>): SavedState | null {
    const roomState = this.roster.roomState as RoomState;
    const { game, confirmed } = this.session;
    if (snapshot.branch !== roomState.branch || !isSameStamp(snapshot, roomState)) return null;
    if (snapshot.clock < snapshot.tick) throw new MalformedMessage('the snapshot is ahead of its clock');
    if (!snapshot.state) return this.finishDownload(peer, snapshot);
    const bytes = inlineBytes(snapshot.state);
    if (!goesAsWords(confirmed)) return distrust(() => saveState(loadForeign(game.create(), bytes)));
    const words = saveState(confirmed);
    if (bytes.length !== bytesOf(words).length)
      throw new MalformedMessage('the snapshot does not fit the game');
    bytesOf(words).set(bytes);
    return words;
  }

  /** Lets go of a download that is over, or no longer needed. */
  forget(): void {
    this.download = undefined;
  }

  private finishDownload(peer: Peer, { rest, tick }: Message<'snapshot'>): SavedState | null {
    const { game } = this.session;
    const catchUp = this.download?.catchUp;
    if (!rest || !catchUp || this.download?.donor !== peer || this.download.number !== rest.download)
      return null;
    catchUp.add(rest.from, expand(rest.ticks, MAX_INLINE_BYTES));
    this.forget();
    return distrust(() => {
      catchUp.play(lastStretchTicks(game));
      const saved = saveState(catchUp.simulation);
      return catchUp.tick === tick && checksumOf(catchUp.simulation, saved) === rest.checksum ? saved : null;
    });
  }

  private isWorthKeeping({ donor, startedAtMs, chosenAtMs, heardAtMs }: Download, source: Peer): boolean {
    const { awakeMs } = this.roster.time;
    return donor === source
      ? awakeMs - Math.max(startedAtMs, heardAtMs) < STUCK_MS
      : awakeMs - Math.min(chosenAtMs, heardAtMs) < KEEP_DONOR_MS;
  }

  private playOn(): void {
    const { download } = this;
    if (!download?.catchUp) return;
    const { tick } = download.catchUp;
    try {
      download.catchUp.play(CATCH_UP_TICKS_PER_UPDATE);
      if (download.catchUp.tick > tick) this.hear(download.donor);
    } catch {
      // The donor's state was not one that the game can be in.
      this.roster.mesh.dropped.malformed++;
      this.forget();
    }
  }

  private bestSource(): Peer | undefined {
    const { roster } = this;
    const isInMatch = (peer: Peer) => roster.isInStep(peer) && peer.has(Flag.InMatch);
    return roster.reachLeader() ?? roster.mesh.peers.find((peer) => peer.isWorking && isInMatch(peer));
  }
}
