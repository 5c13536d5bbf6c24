import type { CompiledLevel } from '../../collision/compile.ts';
import { type Rules, travelRulesOf } from '../../rules.ts';
import type { Graph } from './graph.ts';
import { Routes } from './routes.ts';
import { Survey } from './survey.ts';

/** A pure function of a level and the rules, so every peer has the same one. It never changes. */
export interface Navigation {
  readonly graph: Graph;
  readonly routes: Routes;
}

/** The survey's rough share of the work, for a progress bar. */
const SURVEY_SHARE = 0.85;

/** For each level, the last one built. */
const built = new WeakMap<CompiledLevel, { key: string; navigation: Navigation }>();

/** Builds a level's navigation a few milliseconds at a time, yielding the share that is done, and keeps it. */
export function* prepareNavigation(level: CompiledLevel, rules: Rules): Generator<number, Navigation> {
  // A change to any other rule calls for no new survey.
  const travelRules = travelRulesOf(rules);
  const key = JSON.stringify(travelRules);
  const kept = built.get(level);
  if (kept?.key === key) return kept.navigation;

  const survey = new Survey(level, travelRules);
  let progress = 0;
  for (const explored of survey.flood()) {
    // Most of what is known is explored long before the end, and the share can fall back.
    progress = Math.max(progress, explored * explored * explored * SURVEY_SHARE);
    yield progress;
  }
  const routes = new Routes(survey.graph);
  for (const share of routes.build()) yield SURVEY_SHARE + share * (1 - SURVEY_SHARE);

  const navigation = { graph: survey.graph, routes };
  built.set(level, { key, navigation });
  return navigation;
}

/** The same, in one go. */
export function navigationFor(level: CompiledLevel, rules: Rules): Navigation {
  const work = prepareNavigation(level, rules);
  for (;;) {
    const slice = work.next();
    if (slice.done) return slice.value;
  }
}
