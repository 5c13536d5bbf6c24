import { Call } from '../../sim/command.ts';
import { EventKind } from '../../sim/events.ts';
import { Ping } from '../../sim/game/calls.ts';
import { clamp } from '../../sim/math/fixed.ts';
import { MAX_SEATS, NONE } from '../../sim/seats.ts';
import type { World } from '../../sim/world.ts';
import type { Figure } from '../bodies/figure.ts';
import type { Director } from '../camera/director.ts';
import { Vec3 } from '../math/vec3.ts';
import { type Cue, isHitBy } from '../timeline/cue-queue.ts';
import type { SoundName } from './recipes.ts';
import type { Speaker } from './speaker.ts';

/** A sound is at full volume within this, and half as loud at each doubling beyond. */
const NEAR_DISTANCE = 260;
const QUIETEST_GAIN = 0.05;
const FOOTSTEP_DISTANCE = 700;
/** Never wholly in one ear, which is tiring in headphones. */
const WIDEST_PAN = 0.85;
/** What is behind is a little quieter, which is all that two speakers can say about it. */
const GAIN_BEHIND = 0.75;
const CRACKS_PER_THAW = 8;

const PLACED_SOUNDS: Partial<Record<EventKind, SoundName>> = {
  [EventKind.Jump]: 'jump',
  [EventKind.Land]: 'land',
  [EventKind.Slide]: 'slide',
  [EventKind.Splash]: 'splash',
  [EventKind.Pad]: 'pad',
  [EventKind.Teleport]: 'teleport',
  [EventKind.Beam]: 'beam',
  [EventKind.Throw]: 'throw',
  [EventKind.Burst]: 'burst',
  [EventKind.Tag]: 'swing',
  [EventKind.Hurt]: 'hurt',
  [EventKind.Freeze]: 'freeze',
  [EventKind.Knockout]: 'knockout',
  [EventKind.Thaw]: 'thaw',
  [EventKind.Spawn]: 'spawn',
  [EventKind.Swap]: 'teleport',
  [EventKind.Cocoa]: 'cocoa',
  [EventKind.SlideThaw]: 'slideThaw',
};

/** Everyone hears these, wherever they are. */
const ANNOUNCED_SOUNDS: Partial<Record<EventKind, SoundName>> = {
  [EventKind.Countdown]: 'count',
  [EventKind.RoundStart]: 'go',
  [EventKind.FishPlaced]: 'teleport',
  [EventKind.FishTaken]: 'fishTaken',
  [EventKind.FishDropped]: 'fishDropped',
  [EventKind.FishPoint]: 'fishPoint',
  [EventKind.GatePassed]: 'ping',
};

const PING_SOUNDS: Record<number, SoundName> = {
  [Ping.Place]: 'ping',
  [Ping.Enemy]: 'pingEnemy',
  [Ping.ThawMe]: 'thawMe',
};
const EMOTE_SOUNDS: Record<number, SoundName> = {
  [Call.Wave]: 'wave',
  [Call.Dance]: 'dance',
  [Call.Laugh]: 'laugh',
  [Call.Bow]: 'bow',
};

/** A split screen has several. Each sound is heard once, as the nearest of them would hear it. */
type Listeners = readonly Pick<Director, 'lens' | 'viewer' | 'team'>[];

const toSound = new Vec3();

/** Decides what is heard, how loud and from which side. */
export class Soundscape {
  volume = 0;
  private readonly cracks = new Array<number>(MAX_SEATS).fill(0);
  private readonly wasCooling: boolean[] = [];

  constructor(private readonly speaker: Pick<Speaker, 'play'>) {}

  /** A ping is heard only on the team that it is from. */
  play(cue: Cue, listeners: Listeners, fromTeam = NONE): void {
    const { kind } = cue;
    const isFor = (side: number) => listeners.some(({ team }) => team === side || team === NONE);
    const isWin = cue.value !== NONE && isFor(cue.value);
    const announced =
      kind === EventKind.Ping && isFor(fromTeam) ? PING_SOUNDS[cue.value] : ANNOUNCED_SOUNDS[kind];
    if (announced && !cue.confirmed) this.announce(announced);
    else if (kind === EventKind.RoundEnd) this.announce(isWin ? 'roundWon' : 'roundLost');
    else if (kind === EventKind.MatchEnd) this.announce(isWin ? 'matchWon' : 'matchLost');
    const name = kind === EventKind.Emote ? EMOTE_SOUNDS[cue.value] : PLACED_SOUNDS[kind];
    if (!name || cue.confirmed) return;
    if (listeners.some(({ viewer }) => isHitBy(cue, viewer))) this.announce('hit');
    const isArrival = kind === EventKind.Teleport && listeners.some(({ viewer }) => viewer === cue.seat);
    this.place(name, isArrival ? cue.end : cue.position, listeners, 0.95 + Math.random() * 0.1);
  }

  /** The sounds that come from a state, not from an event: steps, cracking ice, and a blaster that is ready. */
  follow(world: World, figures: readonly Figure[], listeners: Listeners): void {
    for (let seat = 0; seat < MAX_SEATS; seat++) {
      const { gait, feet } = figures[seat];
      if (gait.hasStepped) this.place('step', feet, listeners, 0.8 + Math.random() * 0.4, FOOTSTEP_DISTANCE);
      const cracks = Math.ceil((world.players[seat].thawProgress * CRACKS_PER_THAW) / world.rules.thawTicks);
      if (cracks > this.cracks[seat]) this.place('crack', feet, listeners, 0.8 + cracks / CRACKS_PER_THAW);
      // A rollback can take a thaw back a few ticks, and that crack has been heard. One that decays goes further.
      this.cracks[seat] = cracks === 0 ? 0 : clamp(this.cracks[seat], cracks, cracks + 1);
    }
    for (const [at, { viewer }] of listeners.entries()) {
      const isCooling = viewer !== NONE && world.players[viewer].attackCooldown > 0;
      if (this.wasCooling[at] && !isCooling) this.announce('ready');
      this.wasCooling[at] = isCooling;
    }
  }

  private announce(name: SoundName): void {
    if (this.volume > 0) this.speaker.play(name, this.volume ** 2, 0, 1);
  }

  private place(name: SoundName, position: Vec3, listeners: Listeners, rate: number, reach = Infinity): void {
    const { lens } = listeners.reduce((nearest, other) =>
      other.lens.position.distanceTo(position) < nearest.lens.position.distanceTo(position) ? other : nearest,
    );
    const distance = Math.max(toSound.copy(position).subtract(lens.position).length(), NEAR_DISTANCE);
    const gain = (NEAR_DISTANCE / distance) * (toSound.dot(lens.forward) < 0 ? GAIN_BEHIND : 1);
    if (this.volume === 0 || gain < QUIETEST_GAIN || distance > reach) return;
    this.speaker.play(name, gain * this.volume ** 2, (toSound.dot(lens.right) / distance) * WIDEST_PAN, rate);
  }
}
