import { describe, expect, test } from 'vitest';
import { Playback, readReplay, verifyReplay } from '../../src/api/replay.ts';
import { Button } from '../../src/sim/command.ts';
import { HEADER, logOf, refusalOf, startPeer, textOf } from './matches.ts';

function eventfulPeer() {
  const peer = startPeer({ embed: true, names: { 0: 'Zoë 🐧' } }).play(100);
  peer.recorder.setNames({ 1: 'Bo' });
  return peer
    .play(100)
    .adopt(startPeer({ seed: 8 }).play(150).world.words, 'repair')
    .play(50);
}

const peer = eventfulPeer();
const text = peer.text();
const lines = text.trimEnd().split('\n');
const verdict = verifyReplay(peer.replay());

test('an export verifies as its source does, and exports as itself', () => {
  expect(verifyReplay(readReplay(text))).toEqual(verdict);
  expect(textOf(readReplay(text))).toBe(text);
});

test('every line after the header has a tick', () => {
  expect(lines.slice(1).filter((line) => !Number.isInteger(JSON.parse(line).tick))).toEqual([]);
});

test('a bare export plays the same with nothing to compare', () => {
  const bare = peer.text({ bare: true });
  expect(bare).not.toContain('brushes');
  expect(verifyReplay(readReplay(bare))).toMatchObject({
    ticks: 200,
    checksum: verdict.checksum,
    checksumsCompared: 0,
    lastGoodTick: null,
  });
});

const reversed = (line) => JSON.stringify(Object.fromEntries(Object.entries(JSON.parse(line)).reverse()));

test.each([
  ['a byte-order mark', Buffer.from(`\ufeff${text}`)],
  ['CRLF', Buffer.from(text.replaceAll('\n', '\r\n'))],
  ['CR alone', Buffer.from(text.replaceAll('\n', '\r'))],
  ['blank lines and stray spaces', Buffer.from(`\n \n${text.replaceAll('\n', ' \n\t\n  ')}`)],
  ['another key order', Buffer.from(lines.map(reversed).join('\n'))],
  ['comments and a Markdown fence', Buffer.from(`\`\`\`json\n# a bug\n// here\n${text}\`\`\``)],
  ['capitals in names of buttons', Buffer.from(text.replaceAll('"jump"', '"Jump"'))],
  ['null for an absent key', Buffer.from(text.replaceAll('"commands":', '"checksum":null,$&'))],
  ['no final newline', Buffer.from(text.trimEnd())],
  ['UTF-16 from PowerShell', Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
])('%s makes no difference', (_, bytes) => {
  expect(textOf(readReplay(bytes))).toBe(text);
});

test('an edited command is found between two checksums', () => {
  const edited = startPeer()
    .play(100)
    .text()
    .replace('{"tick":50,"commands":{"0":{', '$&"aimYawOffset":900,');
  expect(verifyReplay(readReplay(edited))).toMatchObject({
    ok: false,
    lastGoodTick: 45,
    firstMismatchTick: 60,
  });
});

test('an export that is cut, at a line or inside one, plays up to the cut and says so', () => {
  const whole = startPeer().play(100).text();
  const at = whole.indexOf('{"tick":50,');
  for (const length of [at, at + 20]) {
    const replay = readReplay(whole.slice(0, length));
    expect(verifyReplay(replay)).toMatchObject({ ok: false, cut: true, ticks: 50, firstMismatchTick: null });
    expect(readReplay(textOf(replay)).cut).toBe(true);
  }
});

describe('a log written by hand', () => {
  const log = logOf(
    HEADER,
    { tick: 2, commands: { 1: { forward: 127, buttons: ['jump', 'beam'] } }, comment: 'run and jump' },
    { tick: 4, commands: { 1: { buttons: 0 } } },
    { tick: 60 },
  );

  test('holds each field until it is set again', () => {
    const playback = new Playback(readReplay(log));
    const seen = [];
    while (playback.step()) seen.push([playback.commands[1].forward, playback.commands[1].buttons]);
    const both = Button.Jump | Button.Beam;
    expect(seen.slice(1, 5)).toEqual([
      [0, 0],
      [127, both],
      [127, both],
      [127, 0],
    ]);
    expect([seen.length, seen.at(-1)]).toEqual([60, [127, 0]]);
  });

  test('holds a command for half an hour', () => {
    const lines = [
      { tick: 100, commands: { 0: { yaw: 5 } } },
      { tick: 1e5, commands: { 0: { yaw: 6 } } },
      { tick: 1e5 + 9 },
    ];
    expect(textOf(readReplay(logOf(HEADER, ...lines)), { bare: true })).toContain(`\n${logOf(...lines)}\n`);
  });

  test('needs no checksums and no end mark', () => {
    expect(verifyReplay(readReplay(log))).toMatchObject({ ok: true, ticks: 60, checksumsCompared: 0 });
  });

  test('plays the commands on its last line', () => {
    expect(verifyReplay(readReplay(logOf(HEADER, { tick: 9, commands: { 0: { right: 1 } } }))).ticks).toBe(
      10,
    );
  });
});

test.each([
  ['{tick: 5}', 'it is not JSON'],
  ['{"tick":NaN}', 'NaN'],
  ['{"tick":5},', 'no comma between them'],
  ['[5]', 'it must be an object, not a list'],
  ['{"checksum":5}', '"tick" is missing'],
  ['{"tick":"5"}', '"tick" must be a whole number from 0 to 2147483647, not "5"'],
  ['{"tick":5.5}', 'not 5.5'],
  ['{"tick":1}', 'tick 1 comes after tick 3'],
  ['{"tick":5,"comands":{}}', '"comands" is not known here: the keys are tick, '],
  ['{"tick":5,"commands":{"8":{}}}', '"commands.8" is not known here: the keys are 0, 1,'],
  [
    '{"tick":5,"commands":{"0":{"foward":1}}}',
    '"commands.0.foward" is not known here: the keys are forward, right',
  ],
  ['{"tick":5,"commands":{"0":{"yaw":true}}}', '"commands.0.yaw" must be a whole number'],
  ['{"tick":5,"commands":{"0":{"buttons":["fire"]}}}', 'must be one of jump, slide, beam'],
  ['{"tick":5,"commands":{"0":{"buttons":"jump"}}}', 'must be a list of buttons'],
  ['{"tick":5,"segment":"join"}', '"segment" and "snapshot" go together'],
  ['{"tick":3,"checksum":2}', 'tick 3 already has another checksum'],
  [JSON.stringify(HEADER), 'a second header'],
])('the bad line %s is named by its number', (line, cause) => {
  const { message } = refusalOf(() =>
    readReplay(`${logOf(HEADER, { tick: 3, checksum: 1 })}\r\n\r\n${line}`),
  );
  expect(message).toMatch(/^line 4: /);
  expect(message).toContain(cause);
});
