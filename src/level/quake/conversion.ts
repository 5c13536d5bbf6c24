import type { Turn } from '../../sim/level-data.ts';
import { round } from '../../sim/math/fixed.ts';
import type { Point } from '../../sim/math/vector.ts';
import { RULE_LIMITS } from '../../sim/rules.ts';
import type { Bsp, BspModel } from './bsp.ts';
import { damaged } from './bsp-lumps.ts';
import { type Entity, entitiesInPlay, groupByKey } from './entities.ts';
import { SolidReader } from './solids.ts';
import type { ImporterVersion } from './version.ts';
import type { Warnings } from './warnings.ts';

/** Where a brush model is drawn: at `origin`, plus the offset of its mover unless that is -1. */
export interface Placement {
  model: BspModel;
  origin: Point;
  mover: number;
  turn?: Turn | undefined;
  /** The path of an .md3 that is drawn with it. */
  worn?: string;
}

function gravityOf(entities: readonly Entity[]): number {
  const [, lowest, highest] = RULE_LIMITS.gravity;
  const world = entities.find(({ kind }) => kind === 'worldspawn');
  return world?.isSet('gravity') ? round(world.number('gravity', 0, lowest, highest)) : 0;
}

/** What the steps that turn entities into a level share. */
export class Conversion {
  /** Those that are in play. */
  readonly entities: readonly Entity[];
  /** 0 unless the map sets its own. */
  readonly gravity: number;
  readonly reader: SolidReader;
  private readonly named: Map<string, Entity[]>;

  constructor(
    readonly bsp: Bsp,
    all: readonly Entity[],
    readonly warnings: Warnings,
    /** The version of the importer to read the map as. */
    readonly importer: ImporterVersion,
  ) {
    this.entities = entitiesInPlay(all, importer);
    this.gravity = gravityOf(all);
    this.reader = new SolidReader(bsp);
    this.named = groupByKey(this.entities, 'targetname');
  }

  /** A name need not be unique. Where only one target makes sense, the first is used. */
  targetsOf(entity: Entity): readonly Entity[] {
    return this.named.get(entity.word('target')) ?? [];
  }

  /** Warns if the entity has no brushes of its own. */
  modelOf(entity: Entity): BspModel | undefined {
    const index = /^\*(\d+)$/.exec(entity.text('model'))?.[1];
    if (index !== undefined && Number(index) >= this.bsp.models.length) {
      throw damaged(`the model of a ${entity.kind} is out of range`);
    }
    const model = Number(index) > 0 ? this.bsp.models[Number(index)] : undefined;
    if (model && model.brushes.count + model.faces.count > 0) return model;
    this.warnings.add('Left out, having no brushes', entity.kind);
    return undefined;
  }
}
