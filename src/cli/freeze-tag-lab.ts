import type { LabSetup } from '../lab/lab.ts';
import { Random } from '../lab/random.ts';
import { restlessInput } from '../lab/restless-input.ts';
import type { Level } from '../level/level.ts';
import type { Room } from '../net/types.ts';
import { freezeTagEncoder, Recorder } from '../replay/freeze-tag/recorder.ts';
import { type RoomRecording, recordMatches } from '../replay/record-room.ts';
import { COMMAND_FIELDS } from '../sim/command.ts';
import { EventKind } from '../sim/events.ts';
import { createAutopilot, freezeTag, type Match } from '../sim/match.ts';
import type { Rules } from '../sim/rules.ts';
import type { StressFlags } from './stress/flags.ts';

/** The lab's seed varies the players and the faults, so one world seed serves every run. */
const WORLD_SEED = 1;

/** Freeze tag for the network lab. With `fight`, each person is played by bot logic from their own prediction. */
export function freezeTagSetup(level: Level, rules: Rules, input?: StressFlags['input']): LabSetup<Match> {
  const fight: LabSetup<Match>['input'] = (seat, random) => {
    const autopilot = createAutopilot(level.physics, rules, seat, Math.floor(random() * 0x3fff_ffff));
    return (command, predicted) => autopilot(predicted, command);
  };
  // The lab's own restless players would change their data too, which freeze tag's do only between matches.
  const restless: LabSetup<Match>['input'] = (_seat, random) =>
    restlessInput(COMMAND_FIELDS, new Random(Math.floor(random() * 0x3fff_ffff)));
  return {
    game: freezeTag(level.physics, rules, WORLD_SEED),
    input: input === 'fight' ? fight : restless,
    // A field that the next tick neither overwrites nor trips over.
    corrupt: ({ world }, random) => {
      world.players[Math.floor(random() * 2 * rules.teamSize)].thaws++;
    },
  };
}

export const recordFreezeTag = (room: Room<Match>, level: Level, rules: Rules): RoomRecording =>
  recordMatches(room, (seating) =>
    freezeTagEncoder(new Recorder({ level, rules, seed: WORLD_SEED, ...seating })),
  );

const WATCHED = new Map<EventKind, keyof UndoneEvents>([
  [EventKind.Freeze, 'freezes'],
  [EventKind.Thaw, 'thaws'],
  [EventKind.RoundEnd, 'roundEnds'],
]);

export interface UndoneEvents {
  freezes: number;
  thaws: number;
  roundEnds: number;
}

/** Counts the events that a peer predicted on a tick, and that the confirmed tick then lacked. */
export function countUndone(room: Room<Match>, undone: UndoneEvents): void {
  const predicted = new Map<number, Map<string, keyof UndoneEvents>>();
  room.on('snapshot', () => predicted.clear());
  room.on('predicted', (match, tick) => {
    for (const [identity, kind] of watchedEvents(match)) {
      predicted.set(tick, (predicted.get(tick) ?? new Map()).set(identity, kind));
    }
  });
  room.on('confirmed', (match, tick) => {
    const guessed = predicted.get(tick);
    if (!guessed) return;
    for (const [identity] of watchedEvents(match)) guessed.delete(identity);
    for (const kind of guessed.values()) undone[kind]++;
    predicted.delete(tick);
  });
}

function watchedEvents({ world }: Match): [identity: string, kind: keyof UndoneEvents][] {
  const found: [string, keyof UndoneEvents][] = [];
  for (let at = 0; at < world.events.count; at++) {
    const { kind, seat } = world.events.at(at);
    const name = WATCHED.get(kind);
    if (name) found.push([`${name} ${seat}`, name]);
  }
  return found;
}
