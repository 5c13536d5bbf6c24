// Dijkstra's search from a goal back along the links. Costs are small whole numbers, so nodes wait in a list for each
// cost (Dial's method), which is several times quicker than a heap.

import { NONE } from '../../seats.ts';
import type { Graph } from './graph.ts';

export const UNREACHABLE = 0xffff;

export class BackwardSearch {
  /** The links that arrive at a node lie side by side, from its `firstArrival` to the next node's. */
  private readonly firstArrival: Int32Array;
  private readonly arrivalSource: Uint16Array;
  private readonly arrivalCost: Uint16Array;
  /** For each cost, the last entry in its list. A search leaves every list empty. */
  private readonly lastEntry = new Int32Array(UNREACHABLE).fill(NONE);
  private readonly entryBefore: Int32Array;
  private readonly entryNode: Uint16Array;

  /** No link may be free. */
  constructor(graph: Graph, linkCost: Uint16Array) {
    const ends = new Int32Array(graph.size + 1);
    const forEachLink = (visit: (link: number) => void): void => {
      for (let node = 0; node < graph.size; node++)
        for (let link = graph.firstLink(node); link < graph.endLink(node); link++) visit(link);
    };
    forEachLink((link) => ends[graph.target[link]]++);
    for (let node = 1; node <= graph.size; node++) ends[node] += ends[node - 1];
    const linkCount = ends[graph.size];
    this.arrivalSource = new Uint16Array(linkCount);
    this.arrivalCost = new Uint16Array(linkCount);
    forEachLink((link) => {
      const arrival = --ends[graph.target[link]];
      this.arrivalSource[arrival] = graph.source(link);
      this.arrivalCost[arrival] = linkCost[link];
    });
    // Each end has been counted down to its start.
    this.firstArrival = ends;
    this.entryBefore = new Int32Array(linkCount + 1);
    this.entryNode = new Uint16Array(linkCount + 1);
  }

  /** Every node's cost to the goal. Adds one to `goalsReached` for each node that has a way there. */
  costsTo(goal: number, goalsReached: Uint16Array): Uint16Array {
    const { firstArrival, arrivalSource, arrivalCost, lastEntry, entryBefore, entryNode } = this;
    const costs = new Uint16Array(firstArrival.length - 1).fill(UNREACHABLE);
    costs[goal] = 0;
    entryNode[0] = goal;
    entryBefore[0] = NONE;
    lastEntry[0] = 0;
    for (let cost = 0, added = 1, taken = 0; taken < added; cost++) {
      for (let entry = lastEntry[cost]; entry !== NONE; entry = entryBefore[entry], taken++) {
        const node = entryNode[entry];
        // A cheaper way has been found since this entry was made.
        if (costs[node] !== cost) continue;
        goalsReached[node]++;
        for (let arrival = firstArrival[node], end = firstArrival[node + 1]; arrival < end; arrival++) {
          const source = arrivalSource[arrival];
          const total = cost + arrivalCost[arrival];
          if (total >= costs[source]) continue;
          costs[source] = total;
          entryNode[added] = source;
          entryBefore[added] = lastEntry[total];
          lastEntry[total] = added++;
        }
      }
      lastEntry[cost] = NONE;
    }
    return costs;
  }
}
