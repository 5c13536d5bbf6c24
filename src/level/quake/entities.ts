import { pointInUnits } from '../../sim/collision/box.ts';
import { degrees, wrapAngle } from '../../sim/math/angle.ts';
import { type Angle, clamp, WHOLE } from '../../sim/math/fixed.ts';
import { type Point, Vector } from '../../sim/math/vector.ts';
import { checkReach } from './bsp.ts';
import { damaged, type Triple } from './bsp-lumps.ts';
import { budget, MAP_LIMITS } from './limits.ts';
import { numberOr } from './text.ts';
import type { ImporterVersion } from './version.ts';

/** The two values of `angle` that are not headings. */
const UP = -1;
const DOWN = -2;

/** One `{ "key" "value" ... }` block. Keys, class names and target names match in any letter case. */
export class Entity {
  readonly kind: string;

  constructor(private readonly values: ReadonlyMap<string, string>) {
    this.kind = this.word('classname');
  }

  text(key: string): string {
    return this.values.get(key) ?? '';
  }

  word(key: string): string {
    return this.text(key).toLowerCase();
  }

  number(key: string, fallback: number, lowest: number, highest: number): number {
    return clamp(numberOr(this.values.get(key), fallback), lowest, highest);
  }

  isSet(key: string): boolean {
    return numberOr(this.values.get(key), 0) !== 0;
  }

  hasFlag(flag: number): boolean {
    return (numberOr(this.values.get('spawnflags'), 0) & flag) !== 0;
  }

  triple(key: string): Triple {
    const [x, y, z] = this.text(key).trim().split(/\s+/, 3);
    return [numberOr(x, 0), numberOr(y, 0), numberOr(z, 0)];
  }

  get origin(): Point {
    const origin = this.triple('origin');
    checkReach(origin, `the origin of a ${this.kind}`);
    return pointInUnits(origin);
  }

  private get heading(): number {
    return numberOr(this.values.get('angle'), this.triple('angles')[1]);
  }

  get yaw(): Angle {
    return wrapAngle(degrees(this.heading % 360));
  }

  /** The unit direction in which it moves or pushes. */
  get direction(): Vector {
    const { heading } = this;
    if (heading === UP || heading === DOWN) return new Vector().set(0, 0, heading === UP ? WHOLE : -WHOLE);
    // Quake's pitch is positive downward.
    return new Vector().setDirection(this.yaw, degrees(-this.triple('angles')[0] % 360));
  }
}

export function parseEntities(text: string): Entity[] {
  const entities: Entity[] = [];
  const spend = budget(MAP_LIMITS.entities, 'entities');
  let values: Map<string, string> | undefined;
  let key: string | undefined;
  for (const [token, quoted] of text.matchAll(/"([^"]*)"?|\/\/.*|[{}]|[^\s"{}]+/g)) {
    if (token.startsWith('//')) continue;
    if (!values) {
      if (token !== '{') throw damaged(`entity ${entities.length} does not begin with a brace`);
      spend(1);
      values = new Map();
    } else if (token === '}') {
      entities.push(new Entity(values));
      values = key = undefined;
    } else if (key === undefined) {
      key = (quoted ?? token).toLowerCase();
    } else {
      values.set(key, quoted ?? token);
      key = undefined;
    }
  }
  if (values) throw damaged(`entity ${entities.length} is not closed`);
  return entities;
}

/** Maps hold entities for several game modes. Ours is capture the flag on a map with bases, else team deathmatch. */
export function entitiesInPlay(all: readonly Entity[], importer: ImporterVersion): Entity[] {
  const hasBases = all.some(({ kind }) => /^team_ctf_(red|blue)/.test(kind));
  // Quake Live calls team deathmatch `tdm`.
  const mode = hasBases ? /ctf/ : importer.quakeLiveModes ? /team|tdm/ : /team/;
  return all.filter((entity) => {
    const modes = entity.word('gametype');
    if (importer.quakeLiveModes && (entity.isSet('notq3a') || mode.test(entity.word('not_gametype'))))
      return false;
    return !entity.isSet('notteam') && (modes === '' || mode.test(modes));
  });
}

/** The entities that have each value of a key. */
export function groupByKey(entities: readonly Entity[], key: string): Map<string, Entity[]> {
  const groups = new Map<string, Entity[]>();
  for (const entity of entities) {
    const name = entity.word(key);
    if (name && !groups.get(name)?.push(entity)) groups.set(name, [entity]);
  }
  return groups;
}
