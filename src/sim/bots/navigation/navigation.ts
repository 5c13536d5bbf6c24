import type { CompiledLevel } from '../../collision/compile.ts';
import { inOneGo } from '../../in-one-go.ts';
import { type Rules, travelRulesOf } from '../../rules.ts';
import type { Graph } from './graph.ts';
import { Routes } from './routes.ts';
import { Survey } from './survey.ts';

/** A pure function of a level and the rules, so every peer has the same one. It never changes. */
export interface Navigation {
  /** The `navigationKey` of those rules. */
  readonly key: string;
  readonly graph: Graph;
  readonly routes: Routes;
}

/** The survey's rough share of the work, for a progress bar. */
const SURVEY_SHARE = 0.85;

/** For each level, the last one built. */
const built = new WeakMap<CompiledLevel, Navigation>();

/** Rules with the same key have the same navigation. */
export function navigationKey(rules: Rules): string {
  return JSON.stringify(travelRulesOf(rules));
}

export function keptNavigation(level: CompiledLevel): Navigation | undefined {
  return built.get(level);
}

/** For one that was built elsewhere, such as in a Worker. */
export function keepNavigation(level: CompiledLevel, navigation: Navigation): void {
  built.set(level, navigation);
}

/** Builds a level's navigation a few milliseconds at a time, yielding the share that is done, and keeps it. */
export function* prepareNavigation(level: CompiledLevel, rules: Rules): Generator<number, Navigation> {
  const key = navigationKey(rules);
  const kept = built.get(level);
  if (kept?.key === key) return kept;

  const survey = new Survey(level, travelRulesOf(rules));
  let progress = 0;
  for (const explored of survey.flood()) {
    // Most of what is known is explored long before the end, and the share can fall back.
    progress = Math.max(progress, explored * explored * explored * SURVEY_SHARE);
    yield progress;
  }
  const routes = new Routes(survey.graph);
  for (const share of routes.build()) yield SURVEY_SHARE + share * (1 - SURVEY_SHARE);

  const navigation = { key, graph: survey.graph, routes };
  built.set(level, navigation);
  return navigation;
}

/** The same, in one go. */
export function navigationFor(level: CompiledLevel, rules: Rules): Navigation {
  return inOneGo(prepareNavigation(level, rules));
}
