import type { Simulation } from './game.ts';
import type { RoomEvents } from './types.ts';

type Name = keyof RoomEvents<Simulation>;

export class Emitter<S extends Simulation> {
  private readonly listeners: { [E in Name]?: readonly RoomEvents<S>[E][] } = {};

  on<E extends Name>(event: E, listener: RoomEvents<S>[E]): () => void {
    this.set(event, [...this.of(event), listener]);
    return () =>
      this.set(
        event,
        this.of(event).filter((other) => other !== listener),
      );
  }

  emit<E extends Name>(event: E, ...details: Parameters<RoomEvents<S>[E]>): void {
    for (const listener of this.of(event)) (listener as (...all: typeof details) => void)(...details);
  }

  private of<E extends Name>(event: E): readonly RoomEvents<S>[E][] {
    return this.listeners[event] ?? NOBODY;
  }

  private set<E extends Name>(event: E, listeners: readonly RoomEvents<S>[E][]): void {
    Object.assign(this.listeners, { [event]: listeners });
  }
}

const NOBODY: readonly never[] = [];
