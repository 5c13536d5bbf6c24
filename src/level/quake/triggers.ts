import { type Brush, Contents, type Mover, type Trigger, type TriggerAction } from '../../sim/level-data.ts';
import { type Fixed, round, seconds, units } from '../../sim/math/fixed.ts';
import { type Point, Vector } from '../../sim/math/vector.ts';
import type { Conversion } from './conversion.ts';
import { type Entity, groupByKey } from './entities.ts';
import { budget } from './limits.ts';
import type { Bounds } from './movers.ts';
import { addPoints, moveSolids } from './solids.ts';

/** A mover, with its number in the level and its model's box at no offset. */
export interface MoverEntity {
  index: number;
  mover: Mover;
  bounds: Bounds;
}

export const TRIGGER_KINDS = ['trigger_push', 'trigger_teleport', 'trigger_hurt', 'trigger_multiple'];
/** These pass a signal on, as does a door. A delay is not kept. */
export const RELAY_KINDS = ['target_relay', 'target_delay', 'trigger_relay'];

const HurtFlag = { StartOff: 1, Slow: 16 };
const SPECTATORS_ONLY = 1;
/** The spawn flag that keeps each team out of a trigger or a relay: it is for the other team only. */
const OTHER_TEAM_ONLY = [2, 1];
const TEAM_KINDS = ['trigger_multiple', 'target_relay'];
const DEADLY = 10_000;
const DOOR_REACH = units(120);
const BUTTON_REACH = units(2);
/** A platform waits until a player is wholly on it. */
const PLATFORM_INSET = units(32);
const PLATFORM_REACH = units(8);
/** Each is followed once for each team. */
const MOST_LINKS = 2_000_000;

function waitsForSignal(entity: MoverEntity | undefined): boolean {
  return entity?.mover.motion === 'shuttle' || entity?.mover.motion === 'lift';
}

function mapAxes(valueOn: (axis: number) => number): Point {
  return [valueOn(0), valueOn(1), valueOn(2)];
}

function around(boxes: readonly Bounds[]): Bounds {
  return {
    min: mapAxes((axis) => boxes.reduce((low, { min }) => Math.min(low, min[axis]), Infinity)),
    max: mapAxes((axis) => boxes.reduce((high, { max }) => Math.max(high, max[axis]), -Infinity)),
  };
}

function centreOf({ min, max }: Bounds): Point {
  return mapAxes((axis) => round((min[axis] + max[axis]) / 2));
}

/** Grows a box, or shrinks it as far as its middle. */
function grownBrush(box: Bounds, by: (axis: number) => Fixed): Brush {
  const centre = centreOf(box);
  const min = mapAxes((axis) => Math.min(box.min[axis] - by(axis), centre[axis] - 1));
  const max = mapAxes((axis) => Math.max(box.max[axis] + by(axis), centre[axis] + 1));
  return { min, max, planes: [], contents: Contents.Trigger, surface: 0 };
}

function boxAtStop({ mover, bounds }: MoverEntity, stop: number): Bounds {
  const { offset } = mover.stops[stop];
  return { min: addPoints(bounds.min, offset), max: addPoints(bounds.max, offset) };
}

function doorway(doors: MoverEntity[]): Brush {
  const box = around(doors.map((door) => boxAtStop(door, 0)));
  const size = mapAxes((axis) => box.max[axis] - box.min[axis]);
  const thinnest = size.indexOf(Math.min(...size));
  return grownBrush(box, (axis) => (axis === thinnest ? DOOR_REACH : 0));
}

function platformTop(platform: MoverEntity): Brush {
  const { min, max } = boxAtStop(platform, 0);
  const top: Bounds = { min: [min[0], min[1], max[2]], max };
  return grownBrush(top, (axis) => (axis === 2 ? PLATFORM_REACH : -PLATFORM_INSET));
}

/** Works out once what each trigger does in the end, so that the simulation needs no names or signals. */
export class TriggerReader {
  private readonly teams: Map<string, Entity[]>;
  private readonly spendLinks = budget(MOST_LINKS, 'links between entities');

  constructor(
    private readonly conversion: Conversion,
    private readonly movers: ReadonlyMap<Entity, MoverEntity>,
  ) {
    this.teams = groupByKey([...movers.keys()], 'team');
  }

  triggersOf(entity: Entity): Trigger[] {
    const mover = this.movers.get(entity);
    if (mover) return this.ownTriggers(entity, mover);
    const model = TRIGGER_KINDS.includes(entity.kind) && this.conversion.modelOf(entity);
    if (!model) return [];
    const { brushes } = moveSolids(
      { brushes: this.conversion.reader.volumeOf(model), facets: [] },
      entity.origin,
    );
    if (brushes.length === 0) return [];
    if (entity.kind === 'trigger_multiple') return this.firing(entity, brushes);
    return this.actionsOf(entity, centreOf(around(brushes))).map((action) => ({ brushes, action }));
  }

  private teamOf(entity: Entity): Entity[] {
    return this.teams.get(entity.word('team')) ?? [entity];
  }

  /** What sets a mover off when nothing else is meant to. */
  private ownTriggers(entity: Entity, mover: MoverEntity): Trigger[] {
    const team = this.teamOf(entity);
    const isShot = entity.isSet('health') && entity.kind !== 'func_plat';
    const isButton = entity.kind === 'func_button';
    if (!waitsForSignal(mover)) return [];
    if (!isButton && (team[0] !== entity || (entity.word('targetname') && !isShot))) return [];
    if (isShot) this.conversion.warnings.add('Works by touch, not by a shot', entity.kind);
    const brush = isButton
      ? grownBrush(boxAtStop(mover, 0), () => BUTTON_REACH)
      : entity.kind === 'func_plat'
        ? platformTop(mover)
        : doorway(team.flatMap((door) => this.movers.get(door) ?? []));
    return this.firing(entity, [brush]);
  }

  /** Triggers for all that an entity sets off: for everyone, unless the teams reach different things. */
  private firing(start: Entity, brushes: Brush[]): Trigger[] {
    const [first, second] = [0, 1].map((team) => this.reachedFrom(start, team));
    if (first.length === second.length && first.every((entity, at) => entity === second[at]))
      return this.fire(first).map((action) => ({ brushes, action }));
    return [first, second].flatMap((reached, team) =>
      this.fire(reached).map((action) => ({ brushes, action, team })),
    );
  }

  private actionsOf(entity: Entity, centre: Point): TriggerAction[] {
    switch (entity.kind) {
      case 'trigger_push':
        return this.pad(entity, centre);
      case 'trigger_teleport':
        return entity.hasFlag(SPECTATORS_ONLY) ? [] : this.teleport(entity);
      default:
        return this.hurt(entity);
    }
  }

  private hurt(entity: Entity): TriggerAction[] {
    if (entity.hasFlag(HurtFlag.StartOff)) {
      this.conversion.warnings.add('Never switched on', entity.kind);
      return [];
    }
    const damage = round(entity.number('dmg', 0, 0, DEADLY)) || 5;
    return [{ kind: 'hurt', damage, intervalTicks: seconds(entity.hasFlag(HurtFlag.Slow) ? 1 : 0.1) }];
  }

  private pad(entity: Entity, from: Point): TriggerAction[] {
    const apex = this.conversion.targetsOf(entity)[0]?.origin;
    if (apex && apex[2] > from[2]) return [{ kind: 'pad', from, apex }];
    this.conversion.warnings.add('Left out, having no target above it', entity.kind);
    return [];
  }

  private teleport(entity: Entity): TriggerAction[] {
    const [target] = this.conversion.targetsOf(entity);
    if (target)
      return [{ kind: 'teleport', position: addPoints(target.origin, [0, 0, units(1)]), yaw: target.yaw }];
    this.conversion.warnings.add('Left out, having no target', entity.kind);
    return [];
  }

  /** Everything that an entity sets off, itself included, when one of this team touches it. */
  private reachedFrom(start: Entity, team: number): Entity[] {
    const reached = new Set([start]);
    for (const entity of reached) {
      const passesOn = waitsForSignal(this.movers.get(entity)) || RELAY_KINDS.includes(entity.kind);
      if (entity !== start && !passesOn) continue;
      const obeysTeams = this.conversion.importer.teamTriggers && TEAM_KINDS.includes(entity.kind);
      if (obeysTeams && entity.hasFlag(OTHER_TEAM_ONLY[team])) continue;
      const linked = [...this.teamOf(entity), ...this.conversion.targetsOf(entity)];
      this.spendLinks(linked.length);
      for (const other of linked) reached.add(other);
    }
    return [...reached];
  }

  private fire(reached: readonly Entity[]): TriggerAction[] {
    const actions = reached.flatMap((target) => this.effectOf(target));
    const movers = reached
      .flatMap((entity) => this.movers.get(entity) ?? [])
      .filter(waitsForSignal)
      .map(({ index }) => index);
    return movers.length > 0 ? [...actions, { kind: 'open', movers }] : actions;
  }

  private effectOf(target: Entity): TriggerAction[] {
    if (target.kind === 'target_teleporter') return this.teleport(target);
    if (target.kind === 'target_kill') return [{ kind: 'hurt', damage: DEADLY, intervalTicks: 1 }];
    if (target.kind !== 'target_push') return [];
    if (target.word('target')) return this.pad(target, target.origin);
    const speed = units(target.number('speed', 0, 0, 10_000) || 1000);
    return [{ kind: 'push', velocity: new Vector().addScaled(target.direction, speed).toPoint() }];
  }
}
