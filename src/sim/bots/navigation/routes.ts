// Every route is worked out at load, so that no tick ever searches. A table for each pair of nodes would be
// too large. Instead a few hundred nodes are hubs: every node knows its cost to every hub, and the way to
// itself from its own hub. A bot heads for its goal's hub until it touches that last stretch.

import { NONE } from '../../seats.ts';
import { BackwardSearch, UNREACHABLE } from './backward-search.ts';
import { type Graph, LINKS_PER_NODE, Move } from './graph.ts';
import { NodeQueue } from './node-queue.ts';

export { UNREACHABLE };

/** Two megabytes of costs. */
const MAX_TABLE_ENTRIES = 1 << 20;
const NODES_PER_HUB = 12;
/** A bot looks for the last stretch only this many nodes back from its goal. Further out, it is on it. */
const MAX_STRETCH = 64;

/** In ticks, added to a move's own time: bots keep off walls and edges, and leap only when it pays. */
const LEAP_COST = 30;
/** By `Footing`. */
const FOOTING_COSTS = [0, 3, 20, 6];
const CRAMPED_COST = 3;
const EDGE_COST = 4;

export class Routes {
  /** For each node, the number of the hub that reaches it soonest. */
  private readonly region: Int16Array;
  /** The link by which the way from its hub arrives at each node; NONE at a hub. */
  private readonly arrival: Int32Array;
  private readonly costFromHub: Uint16Array;
  private readonly costsToHub: Uint16Array[] = [];
  private readonly hubsReached: Uint16Array;
  private readonly linkCost: Uint16Array;

  constructor(private readonly graph: Graph) {
    this.region = new Int16Array(graph.size).fill(NONE);
    this.arrival = new Int32Array(graph.size).fill(NONE);
    this.costFromHub = new Uint16Array(graph.size).fill(UNREACHABLE);
    this.hubsReached = new Uint16Array(graph.size);
    this.linkCost = new Uint16Array(graph.size * LINKS_PER_NODE);
  }

  /** Fills the tables a hub at a time, and yields the share that is done. */
  *build(): Generator<number> {
    const { size } = this.graph;
    const wanted = Math.min(Math.ceil(size / NODES_PER_HUB), Math.floor(MAX_TABLE_ENTRIES / size));
    this.priceLinks();
    const search = new BackwardSearch(this.graph, this.linkCost);
    const queue = new NodeQueue(size);
    while (this.costsToHub.length < wanted) {
      const hub = this.farthestFromHubs();
      if (this.costFromHub[hub] === 0) break;
      const costs = search.costsTo(hub, this.hubsReached);
      this.claimRegion(hub, costs, queue);
      this.costsToHub.push(costs);
      yield this.costsToHub.length / wanted;
    }
  }

  /** In ticks, roughly: it is the cost by way of the goal's hub. */
  cost(from: number, goal: number): number {
    if (this.region[goal] === NONE) return UNREACHABLE;
    return Math.min(UNREACHABLE, this.costsToHub[this.region[goal]][from] + this.costFromHub[goal]);
  }

  /** Whether most of the level is out of reach from here. */
  isDeadEnd(node: number): boolean {
    return this.hubsReached[node] * 4 < this.costsToHub.length;
  }

  /** The link to take from `node`; NONE at the goal, or if there is no way. */
  nextLink(node: number, goal: number): number {
    if (node === goal || this.region[goal] === NONE) return NONE;
    const { graph, arrival } = this;
    for (let ahead = goal, count = 0; count < MAX_STRETCH; count++) {
      const shortcut = graph.linkBetween(node, ahead);
      if (shortcut !== NONE && graph.move[shortcut] === Move.Walk) return shortcut;
      if (arrival[ahead] === NONE) break;
      if (graph.source(arrival[ahead]) === node) return arrival[ahead];
      ahead = graph.source(arrival[ahead]);
    }
    return this.linkToward(node, this.costsToHub[this.region[goal]]);
  }

  private linkToward(node: number, costs: Uint16Array): number {
    const { graph, linkCost } = this;
    if (costs[node] === UNREACHABLE) return NONE;
    for (let link = graph.firstLink(node), end = graph.endLink(node); link < end; link++) {
      if (costs[graph.target[link]] + linkCost[link] === costs[node]) return link;
    }
    return NONE;
  }

  private priceLinks(): void {
    const { graph, linkCost } = this;
    for (let node = 0; node < graph.size; node++) {
      for (let link = graph.firstLink(node); link < graph.endLink(node); link++) {
        const target = graph.target[link];
        linkCost[link] =
          graph.ticks[link] +
          (graph.move[link] === Move.Walk ? 0 : LEAP_COST) +
          FOOTING_COSTS[graph.footing[target]] +
          (graph.walks[target] < 8 ? CRAMPED_COST : 0) +
          graph.nearEdge[target] * EDGE_COST;
      }
    }
  }

  private farthestFromHubs(): number {
    const { costFromHub } = this;
    let farthest = 0;
    for (let node = 1; node < costFromHub.length; node++) {
      if (costFromHub[node] > costFromHub[farthest]) farthest = node;
    }
    return farthest;
  }

  /** A hub takes no node from another unless there is a way back, or one on a pillar would cut off all around it. */
  private claimRegion(hub: number, costsToHub: Uint16Array, queue: NodeQueue): void {
    const { graph, costFromHub } = this;
    costFromHub[hub] = 0;
    this.arrival[hub] = NONE;
    queue.push(hub, 0);
    for (let node = queue.pop(); node !== NONE; node = queue.pop()) {
      this.region[node] = this.costsToHub.length;
      for (let link = graph.firstLink(node); link < graph.endLink(node); link++) {
        const target = graph.target[link];
        const cost = costFromHub[node] + this.linkCost[link];
        if (cost >= costFromHub[target]) continue;
        if (costsToHub[target] === UNREACHABLE && this.region[target] !== NONE) continue;
        costFromHub[target] = cost;
        this.arrival[target] = link;
        queue.push(target, cost);
      }
    }
  }
}
