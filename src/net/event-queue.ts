import type { AnySimulation } from './game.ts';
import { GameError } from './game-error.ts';
import type { RoomEvents } from './types.ts';

type Name = keyof RoomEvents<AnySimulation>;

const NOBODY: readonly never[] = [];

/**
 * Keeps a room's listeners out of its transitions. Events wait until the transition that raised them has
 * finished, so a listener sees a consistent room and may call any of its methods.
 */
export class EventQueue<S extends AnySimulation> {
  private readonly listeners = new Map<Name, readonly unknown[]>();
  private readonly waiting: (() => void)[] = [];
  private isInTransition = false;
  private isDelivering = false;

  /** `onGameError` finishes a transition that a game has broken off. */
  constructor(private readonly onGameError: (error: unknown) => void) {}

  /** False inside a transition or a listener. */
  get isIdle(): boolean {
    return !this.isInTransition && !this.isDelivering;
  }

  on<E extends Name>(event: E, listener: RoomEvents<S>[E]): () => void {
    this.listeners.set(event, [...this.of(event), listener]);
    return () =>
      this.listeners.set(
        event,
        this.of(event).filter((other) => other !== listener),
      );
  }

  /** Runs a change to the room, and then its events. One that is asked for during another waits its turn. */
  transition(change: () => void): void {
    if (this.isInTransition) {
      this.afterEvents(change);
      return;
    }
    this.isInTransition = true;
    try {
      change();
    } catch (error) {
      if (!(error instanceof GameError)) throw error;
      this.onGameError(error.cause);
    } finally {
      this.isInTransition = false;
    }
    this.deliver();
  }

  /** Queues a transition behind the events that have been raised so far. */
  afterEvents(change: () => void): void {
    this.waiting.push(() => this.transition(change));
  }

  emit<E extends Name>(event: E, ...details: Parameters<RoomEvents<S>[E]>): void {
    this.waiting.push(() => this.emitNow(event, ...details));
    this.deliver();
  }

  /** For the events of each tick, which cannot wait because the next step overwrites what they show. */
  emitNow<E extends Name>(event: E, ...details: Parameters<RoomEvents<S>[E]>): void {
    for (const listener of this.of(event)) (listener as (...all: typeof details) => void)(...details);
  }

  private deliver(): void {
    if (!this.isIdle) return;
    this.isDelivering = true;
    try {
      while (this.waiting.length > 0) this.waiting.shift()?.();
    } finally {
      this.isDelivering = false;
    }
  }

  private of<E extends Name>(event: E): readonly RoomEvents<S>[E][] {
    return (this.listeners.get(event) ?? NOBODY) as readonly RoomEvents<S>[E][];
  }
}
