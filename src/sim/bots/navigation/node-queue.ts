import { NONE } from '../../seats.ts';

/** Room for a node beside its cost in one small integer. */
const NODE_BITS = 14;
const NODE_MASK = (1 << NODE_BITS) - 1;

/** A binary heap that gives out the cheapest node first. Pushing a waiting node again lowers its cost. */
export class NodeQueue {
  private size = 0;
  private readonly entries: Int32Array;
  private readonly places: Int32Array;

  constructor(nodeCount: number) {
    this.entries = new Int32Array(nodeCount);
    this.places = new Int32Array(nodeCount).fill(NONE);
  }

  push(node: number, cost: number): void {
    const entry = (cost << NODE_BITS) | node;
    let place = this.places[node] === NONE ? this.size++ : this.places[node];
    while (place > 0 && this.entries[(place - 1) >> 1] > entry) {
      this.put(place, this.entries[(place - 1) >> 1]);
      place = (place - 1) >> 1;
    }
    this.put(place, entry);
  }

  /** NONE when it is empty. */
  pop(): number {
    if (this.size === 0) return NONE;
    const { entries } = this;
    const cheapest = entries[0] & NODE_MASK;
    const last = entries[--this.size];
    let place = 0;
    for (let child = 1; child < this.size; child = 2 * place + 1) {
      if (child + 1 < this.size && entries[child + 1] < entries[child]) child++;
      if (entries[child] >= last) break;
      this.put(place, entries[child]);
      place = child;
    }
    this.put(place, last);
    this.places[cheapest] = NONE;
    return cheapest;
  }

  private put(place: number, entry: number): void {
    this.entries[place] = entry;
    this.places[entry & NODE_MASK] = place;
  }
}
