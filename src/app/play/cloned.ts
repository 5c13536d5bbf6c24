// A message to or from a Worker keeps an object's fields but not its class, and so does IndexedDB.

import { Graph } from '../../sim/bots/navigation/graph.ts';
import type { Navigation } from '../../sim/bots/navigation/navigation.ts';
import { Routes } from '../../sim/bots/navigation/routes.ts';
import { Brushes } from '../../sim/collision/brushes.ts';
import type { CompiledLevel } from '../../sim/collision/compile.ts';
import { BrushTree } from '../../sim/collision/tree.ts';

/** Leaves out the shapes that it was compiled from. A match never reads them, and they are very slow to clone. */
export function withoutShapes(level: CompiledLevel): CompiledLevel {
  return { ...level, data: { ...level.data, brushes: [], facets: [], terrains: [] } };
}

export function restoreLevel(clone: CompiledLevel): CompiledLevel {
  for (const brushes of [clone.brushes, ...clone.models.map((model) => model.brushes)])
    Object.setPrototypeOf(brushes, Brushes.prototype);
  Object.setPrototypeOf(clone.tree, BrushTree.prototype);
  return clone;
}

export function restoreNavigation(clone: Navigation): Navigation {
  Object.setPrototypeOf(clone.graph, Graph.prototype);
  Object.setPrototypeOf(clone.routes, Routes.prototype);
  return clone;
}
