import type { CompiledLevel } from '../../collision/compile.ts';
import type { Rules } from '../../rules.ts';

export interface Navigation {
  level: CompiledLevel;
  rules: Rules;
}

export function* prepareNavigation(level: CompiledLevel, rules: Rules): Generator<number, Navigation> {
  yield 1;
  return navigationFor(level, rules);
}

export function navigationFor(level: CompiledLevel, rules: Rules): Navigation {
  return { level, rules };
}
