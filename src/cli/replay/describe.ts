// What the replay commands print for people.

import type { FieldValue } from '../../net/state/fields.ts';
import { clockTime } from '../../replay/clock-time.ts';
import type { Difference as Differs } from '../../replay/codec.ts';
import type { ReplayDiff } from '../../replay/diff.ts';
import { countRepairs, countTicks, peopleOf, timelineOf } from '../../replay/timeline.ts';
import { setupToJson } from '../../replay/to-json.ts';
import type { Verdict } from '../../replay/verify.ts';
import { modeOf } from '../../sim/modes/index.ts';
import { createRules, type Rules } from '../../sim/rules.ts';
import { isGameReplay, type ReplayFile } from './load.ts';

/** A different seed changes hundreds of fields, and the first few say enough. `--json` has them all. */
const MAX_LISTED = 24;

type Difference = Differs<unknown>;

const rateOf = ({ replay }: ReplayFile) => (isGameReplay(replay) ? replay.header.game.tickRate : undefined);
const moment = (tick: number, tickRate?: number) => `tick ${tick} (${clockTime(tick, tickRate)})`;
const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;
const present = (lines: (string | false | undefined)[]) => lines.filter((line) => typeof line === 'string');

function factsOf({ header }: ReplayFile['replay']) {
  if ('game' in header)
    return { game: header.game, seed: header.seed, setup: setupToJson(header.setup).setup };
  const { level, simulation, seed, rules } = header;
  return {
    simulation,
    level: { name: level.name, hash: level.hash ?? null, embedded: Boolean(level.data) },
    seed,
    rules,
  };
}

export function infoOf({ path, bytes, replay }: ReplayFile) {
  const { startedAt = null, recordedBy = null } = replay.header;
  const timeline = timelineOf(replay);
  return {
    file: path,
    bytes,
    ...factsOf(replay),
    startedAt,
    recordedBy,
    people: peopleOf(replay),
    firstTick: timeline[0].firstTick,
    ticks: timeline[timeline.length - 1].lastTick,
    ticksRecorded: countTicks(timeline),
    checksums: replay.segments.reduce((sum, { checksums }) => sum + checksums.size, 0),
    segments: replay.segments.map(({ reason, firstTick, lastTick }) => ({ reason, firstTick, lastTick })),
    repairs: countRepairs(replay),
    cut: replay.cut,
  };
}

function describeRules(rules: Rules): string {
  const usual: Record<string, number> = createRules({ mode: rules.mode });
  const changed = Object.entries(rules).filter(([name, value]) => value !== usual[name]);
  return changed.length > 0
    ? `the defaults, but ${changed.map((rule) => rule.join(' ')).join(', ')}`
    : 'the defaults';
}

export function describeInfo(info: ReturnType<typeof infoOf>): string[] {
  const { level, rules, game, segments } = info;
  const row = (label: string, text: string) => label.padEnd(12) + text;
  return present([
    row('File', `${info.file}, ${(info.bytes / 1000).toFixed(1)} kB${info.cut ? ', CUT SHORT' : ''}`),
    game && row('Game', `${counted(game.seats, 'seat')}, ${game.tickRate} ticks a second`),
    game && row('Commands', game.commandFields.map(({ name }) => name).join(', ')),
    level &&
      row(
        'Level',
        present([level.name, level.hash !== null && `hash ${level.hash}`, level.embedded && 'embedded']).join(
          ', ',
        ),
      ),
    info.startedAt !== null && row('Started', info.startedAt),
    row(
      'Length',
      `${clockTime(info.ticksRecorded, game?.tickRate)}, ${counted(info.ticksRecorded, 'tick')}, ${counted(info.checksums, 'checksum')}`,
    ),
    rules && row('Mode', modeOf(rules).title),
    rules && row('Teams', `${rules.teamSize} against ${rules.teamSize}`),
    row('People', info.people.join(', ') || 'none'),
    info.recordedBy !== null && row('Kept by', `seat ${info.recordedBy}`),
    rules
      ? row('Rules', describeRules(rules))
      : row('Setup', JSON.stringify(info.setup) ?? 'not fit for JSON'),
    row('Seed', `${info.seed}`),
    rules && row('AnySimulation', `version ${info.simulation}`),
    ...segments.map(({ reason, firstTick, lastTick }, index) =>
      row(index === 0 ? 'Segments' : '', `${reason}, ticks ${firstTick} to ${lastTick}`),
    ),
  ]);
}

export function describeVerdict(file: ReplayFile, verdict: Verdict): string[] {
  const tickRate = rateOf(file);
  const { ok, firstTick, ticks, checksumsCompared, firstMismatchTick, lastGoodTick, repairs } = verdict;
  const lastGood =
    lastGoodTick === null
      ? 'None held before it.'
      : `The last good one is at ${moment(lastGoodTick, tickRate)}.`;
  return present([
    `${file.path}: ${ok ? 'OK' : 'FAILED'}`,
    `  Played ticks ${firstTick} to ${ticks} (${clockTime(ticks - firstTick, tickRate)}). At the end the checksum is ${verdict.checksum}.`,
    `  Compared ${counted(checksumsCompared, 'checksum')}${checksumsCompared > 0 && firstMismatchTick === null ? ', and none differs' : ''}.`,
    firstMismatchTick !== null &&
      `  The first that differs is at ${moment(firstMismatchTick, tickRate)}. ${lastGood}`,
    repairs > 0 && `  The match needed ${counted(repairs, 'desync repair')}.`,
    verdict.cut && `  The file is cut short: it stops at tick ${ticks}, without its end mark.`,
  ]);
}

function listDifferences(heading: string, differences: readonly Difference[]): string[] {
  if (differences.length === 0) return [];
  const listed = differences.slice(0, MAX_LISTED);
  const width = Math.max(...listed.map(({ field }) => field.length));
  const format = (value: Difference['left']) => (Array.isArray(value) ? `[${value}]` : value);
  return present([
    heading,
    ...listed.map(
      ({ field, left, right }) => `  ${field.padEnd(width)}  A ${format(left)}  B ${format(right)}`,
    ),
    differences.length > MAX_LISTED && `  and ${differences.length - MAX_LISTED} more`,
  ]);
}

function describeChecksums({ left, right, resimulated }: NonNullable<ReplayDiff['checksums']>): string[] {
  const wrong = present([left !== resimulated && 'A', right !== resimulated && 'B']).join(' and ');
  return [
    `The commands agree, but A had the checksum ${left} and B ${right}.`,
    `Resimulating gives ${resimulated}, so ${wrong} had gone wrong by then. A desync report names the fields.`,
  ];
}

export function describeDiff(diff: ReplayDiff<unknown>, left: ReplayFile, right: ReplayFile): string[] {
  const side = (letter: string, { path, replay }: ReplayFile) => {
    const repairs = countRepairs(replay);
    return present([
      `${letter} is ${path}`,
      replay.cut && 'cut short',
      repairs > 0 && counted(repairs, 'desync repair'),
    ]).join(', ');
  };
  return present([
    side('A', left),
    side('B', right),
    diff.same && `They agree on the ${counted(diff.ticksCompared, 'tick')} that both hold.`,
    ...listDifferences('They are not logs of one match:', diff.settings),
    diff.tick !== null && `They first differ at ${moment(diff.tick, rateOf(left))}.`,
    ...listDifferences('Commands:', diff.commands),
    ...listDifferences(diff.commands.length > 0 ? 'Fields, after that tick:' : 'Fields:', diff.fields),
    ...(diff.checksums ? describeChecksums(diff.checksums) : []),
  ]);
}

export function describeReport(
  tick: number,
  peers: { local: string; remote: string | null },
  fields: Difference[],
): string[] {
  return [
    `A is ${peers.local}`,
    `B is ${peers.remote ?? `${peers.local}'s own resimulation`}`,
    `They first differ at tick ${tick}.`,
    ...listDifferences('Fields:', fields),
  ];
}

export function describeFields(tick: number, fields: Record<string, FieldValue>, file: ReplayFile): string[] {
  const width = Object.keys(fields).reduce((widest, { length }) => Math.max(widest, Math.min(length, 48)), 0);
  return [
    `${file.path} at ${moment(tick, rateOf(file))}:`,
    ...Object.entries(fields).map(([name, value]) => `  ${name.padEnd(width)}  ${JSON.stringify(value)}`),
  ];
}
