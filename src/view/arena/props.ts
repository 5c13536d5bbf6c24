import type { Prop, PropKind } from '../../level/arenas/scenery.ts';
import {
  ceilingLight,
  dome,
  helipad,
  lighthouse,
  porthole,
  screens,
  signBoard,
  tank,
  wheel,
  windowPane,
} from './building-props.ts';
import type { Lamp } from './lighting.ts';
import type { Modeller } from './modeller.ts';
import type { Mote } from './motes.ts';
import { crystal, igloo, pine, snowman } from './nature-props.ts';
import { bunting, buoys, flag, lamp, pad, portal } from './yard-props.ts';

/** What a prop can add to an arena. */
export interface PropContext {
  model: Modeller;
  lamps: Lamp[];
  motes: Mote[];
}

const MODELS: Record<PropKind, (context: PropContext, prop: Prop) => void> = {
  pine,
  snowman,
  igloo,
  crystal,
  flag,
  lamp,
  ceilingLight,
  window: windowPane,
  porthole,
  wheel,
  sign: signBoard,
  console: screens,
  dome,
  tank,
  lighthouse,
  helipad,
  pad,
  portal,
  bunting,
  buoys,
};

export function addProp(context: PropContext, prop: Prop): void {
  context.model.place(prop.at, prop.yaw);
  MODELS[prop.kind](context, prop);
}
