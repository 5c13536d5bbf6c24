import type { Simulation } from '../game.ts';
import { TickRing } from './tick-ring.ts';

/** The states that a simulation had on its last `capacity` ticks. */
export class StateStore {
  private readonly simulation: Simulation;
  private readonly states: TickRing;

  constructor(simulation: Simulation, capacity: number) {
    this.simulation = simulation;
    this.states = new TickRing(capacity, simulation.state.length);
  }

  /** Keeps the simulation's present state as that of `tick`. */
  save(tick: number): void {
    this.states.at(tick).set(this.simulation.state);
  }

  /** Good until `capacity` more ticks have been saved. */
  at(tick: number): Int32Array {
    return this.states.at(tick);
  }
}
