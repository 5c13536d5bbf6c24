import { once } from 'node:events';
import type { Command } from 'commander';
import { diffLogs } from '../../replay/diff.ts';
import { timelineOf } from '../../replay/timeline.ts';
import { verifyPlayback } from '../../replay/verify.ts';
import { logToLines } from '../../replay/write-text.ts';
import { terminalSafe } from '../../server/terminal-safe.ts';
import { integerFlag, JSON_FLAG } from '../flags.ts';
import {
  EXIT_CHECK_FAILED,
  EXIT_UNUSABLE_INPUT,
  printJson,
  printLines,
  printProblem,
  UnusableInput,
  withProgress,
} from '../output.ts';
import {
  describeDiff,
  describeFields,
  describeInfo,
  describeReport,
  describeVerdict,
  infoOf,
} from '../replay/describe.ts';
import {
  aboutFile,
  type DesyncReport,
  loadReplay,
  loadReplayOrReport,
  type ReplayFile,
} from '../replay/load.ts';
import { type PlayFlags, playbackOpener } from '../replay/open.ts';
import { judgeTrial } from '../replay/trial.ts';

interface Flags extends PlayFlags {
  json?: boolean;
}

/** Enough lines to a write that a long export is not a system call for each. */
const EXPORT_BATCH_LENGTH = 65_536;

function print(flags: Flags, value: object, lines: string[]): void {
  if (flags.json) printJson(value);
  else printLines(lines);
}

async function openPlayback(file: ReplayFile, flags: Flags) {
  const open = await playbackOpener([file], flags);
  return aboutFile(file.path, () => open(file.replay));
}

async function verifyOne(path: string, flags: Flags) {
  const file = loadReplay(path);
  const playback = await openPlayback(file, flags);
  const verdict = withProgress(`Verifying ${file.path}`, playback.lastTick, (onTick) =>
    aboutFile(file.path, () => verifyPlayback(playback, ({ tick }) => onTick(tick))),
  );
  if (verdict.checksumsCompared === 0)
    printProblem(`warning: ${file.path} has no checksums, so none were compared`);
  const trial = verdict.ok ? judgeTrial(file) : undefined;
  const result = { file: path, ...verdict, ...trial?.fields };
  if (!flags.json) printLines([...describeVerdict(file, verdict), trial?.line]);
  if (!result.ok) process.exitCode ??= EXIT_CHECK_FAILED;
  return result;
}

async function verify(paths: string[], flags: Flags): Promise<void> {
  if (paths.length === 1) {
    print(flags, await verifyOne(paths[0], flags), []);
    return;
  }
  const files = [];
  for (const path of paths) {
    try {
      files.push(await verifyOne(path, flags));
    } catch (error) {
      // One bad file must not hide what the others would say.
      if (!(error instanceof UnusableInput)) throw error;
      printProblem(error.message);
      process.exitCode = EXIT_UNUSABLE_INPUT;
      files.push({ file: path, ok: false, error: error.message });
    }
  }
  const good = files.filter(({ ok }) => ok).length;
  print(flags, { ok: good === files.length, files }, [`${good} of ${files.length} files verified.`]);
}

function info(path: string, flags: Flags): void {
  const details = infoOf(loadReplay(path));
  print(flags, details, describeInfo(details));
}

function diffReports(reports: DesyncReport[], flags: Flags): void {
  const [first] = reports.toSorted((a, b) => a.tick - b.tick);
  const fields = first.fields.map(({ name, local, remote }) => ({ field: name, left: local, right: remote }));
  print(
    flags,
    { same: false, tick: first.tick, peers: first.peers, fields },
    describeReport(first.tick, first.peers, fields),
  );
  process.exitCode = EXIT_CHECK_FAILED;
}

async function diff(first: string, second: string | undefined, flags: Flags): Promise<void> {
  const files = (second === undefined ? [first] : [first, second]).map(loadReplayOrReport);
  const reports = files.filter((file) => 'peers' in file);
  if (reports.length === files.length) return diffReports(reports, flags);
  if (reports.length > 0) throw new UnusableInput('give a desync report by itself, or two replays');
  const [left, right] = files.filter((file) => 'replay' in file);
  if (!right) throw new UnusableInput(`${left.path} is a replay: give a second one to compare it with`);
  const steps = diffLogs(left.codec, left.replay, right.replay, await playbackOpener([left, right], flags));
  const found = withProgress('Comparing', timelineOf(left.replay).at(-1)?.lastTick, (onTick) =>
    aboutFile(`${left.path} and ${right.path}`, () => {
      let step = steps.next();
      for (; !step.done; step = steps.next()) onTick(step.value);
      return step.value;
    }),
  );
  if (found.same && found.ticksCompared === 0) {
    throw new UnusableInput(`${left.path} and ${right.path} have no tick in common`);
  }
  print(flags, found, describeDiff(found, left, right));
  if (!found.same) process.exitCode = EXIT_CHECK_FAILED;
}

async function inspect(path: string, flags: Flags & { tick: number }): Promise<void> {
  const { tick } = flags;
  const file = loadReplay(path);
  const playback = await openPlayback(file, flags);
  aboutFile(file.path, () => playback.seek(tick));
  if (playback.tick !== tick) {
    const held = playback.timeline.map(({ firstTick, lastTick }) => `${firstTick} to ${lastTick}`).join(', ');
    throw new UnusableInput(`${file.path} has no tick ${tick}: it holds ticks ${held}`);
  }
  const fields = playback.fields();
  print(flags, { tick, fields }, describeFields(tick, fields, file));
}

async function exportText(given: string, { bare }: { bare?: boolean }): Promise<void> {
  const { path, codec, replay } = loadReplay(given);
  if (replay.cut) printProblem(`warning: ${path} is cut short, so the export stops where it does`);
  if (replay.mapFile) printProblem(`warning: text holds no map, so the export will need --map ${path}`);
  let batch = '';
  for (const line of logToLines(codec, replay, { bare })) {
    batch += `${terminalSafe(line)}\n`;
    if (batch.length < EXPORT_BATCH_LENGTH) continue;
    if (!process.stdout.write(batch)) await once(process.stdout, 'drain');
    batch = '';
  }
  process.stdout.write(batch);
}

function withMap(command: Command): Command {
  return command
    .option('--game <game>', 'the module of the game that was played, if it is not freeze tag')
    .option('--map <file>', 'the .bsp or .pk3 that the match was played on, if it is not a built-in arena')
    .option('--name <map>', 'the map to take from a .pk3 (default: the one that the replay names)');
}

export function register(program: Command): void {
  const replay = program
    .command('replay')
    .description('inspect, verify, compare and export recorded matches; a file may be - for standard input');
  replay
    .command('info <file>')
    .description('say what a replay holds, without simulating it')
    .option(...JSON_FLAG)
    .action(info);
  withMap(replay.command('verify <files...>'))
    .description('resimulate replays and compare their checksums')
    .option(...JSON_FLAG)
    .action(verify);
  withMap(replay.command('diff <a> [b]'))
    .description("find where two peers' logs part, or explain a desync report")
    .option(...JSON_FLAG)
    .action(diff);
  withMap(replay.command('inspect <file>'))
    .description('print the state at one tick, by the names of its fields')
    .requiredOption('--tick <n>', 'the state after this many steps', integerFlag(0, 0x7fff_ffff))
    .option(...JSON_FLAG)
    .action(inspect);
  replay
    .command('export <file>')
    .description('print a replay as JSON Lines, which every replay command also reads')
    .option('--bare', "leave out the checksums and the arena's data, for a log that you will edit")
    .action(exportText);
}
