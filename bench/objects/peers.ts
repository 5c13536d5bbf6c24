// One peer of each library. It is seat 0, and hears seat 1's commands `LATE_TICKS` after it has run their ticks.
// Each has its own copy of the game's step, since code that has met another's objects runs more slowly.

import { type Game, RollbackEngine } from 'rollback-netcode';
import { defineGame } from '../../src/net/define-game.ts';
import { OPEN } from '../../src/net/rollback/seat-spans.ts';
import { RollbackSession } from '../../src/net/rollback/session.ts';
import { hashBytes } from '../../src/net/state/hash.ts';
import { Ball, createField, type Field, type stepField as StepField, windOf } from './game.ts';
import { stepField as stepBalls } from './game.ts?balls';
import { stepField as stepJson } from './game.ts?json';
import { stepField as stepPacked } from './game.ts?packed';
import { stepField as stepPlain } from './game.ts?plain';

export const LATE_TICKS = 8;

export interface Peer {
  /** Takes the other player's command for a tick that has run. */
  hear(tick: number): void;
  /** Runs a new tick. By its end, the rollback that `hear` called for has happened. */
  run(tick: number): void;
  field(): Field;
}

function coldsnap(init: () => Field, step: typeof StepField): Peer {
  const game = defineGame({
    seats: 2,
    commandFields: [{ name: 'wind', kind: 'axis', bits: 8 }],
    classes: { Ball },
    init,
    step: (field, [ours, theirs]) => step(field, ours?.wind ?? 0, theirs?.wind ?? 0),
  });
  const session = new RollbackSession(game, { predicted() {}, confirmed() {} });
  const { log } = session;
  log.setSpans(
    [0, 1].map((id) => ({ id, seat: id, from: 0, end: OPEN, until: OPEN, fills: [] })),
    0,
  );
  const append = (seat: number, tick: number) =>
    log.append(log.find(seat).queue, Int32Array.of(windOf(seat, tick)));
  return {
    hear: (tick) => append(1, tick),
    run(tick) {
      append(0, tick);
      session.rollBack();
      session.advance();
      session.confirm(OPEN);
    },
    field: () => session.predicted.state,
  };
}

interface Codec {
  save(field: Field): Uint8Array;
  load(bytes: Uint8Array): Field;
}

const JSON_CODEC: Codec = {
  save: (field) => new TextEncoder().encode(JSON.stringify(field)),
  load: (bytes) => JSON.parse(new TextDecoder().decode(bytes)),
};

const PACKED_CODEC: Codec = {
  save({ bodies }) {
    const numbers = new Float64Array(5 * bodies.length);
    let at = 0;
    for (const { id, x, y, vx, vy } of bodies) {
      numbers[at++] = id;
      numbers[at++] = x;
      numbers[at++] = y;
      numbers[at++] = vx;
      numbers[at++] = vy;
    }
    return new Uint8Array(numbers.buffer);
  },
  load(bytes) {
    const n = new Float64Array(bytes.buffer, bytes.byteOffset, bytes.length / 8);
    const bodies = [];
    for (let at = 0; at < n.length; at += 5)
      bodies.push({ id: n[at], x: n[at + 1], y: n[at + 2], vx: n[at + 3], vy: n[at + 4] });
    return { bodies };
  },
};

/** The library leaves saving to the game. */
function rollbackNetcode(codec: Codec, step: typeof StepField): Peer {
  const [ours, theirs] = ['0', '1'] as never[];
  let field = createField();
  let saved: Uint8Array;
  const game: Game = {
    serialize() {
      saved = codec.save(field);
      return saved;
    },
    deserialize(bytes) {
      field = codec.load(bytes);
    },
    step: (inputs) => step(field, inputs.get(ours)?.[0] ?? 0, inputs.get(theirs)?.[0] ?? 0),
    hash: () => hashBytes(saved),
  };
  const engine = new RollbackEngine({ game, localPlayerId: ours });
  engine.addPlayer(theirs, 0 as never);
  return {
    hear: (tick) => engine.receiveRemoteInput(theirs, tick as never, Uint8Array.of(windOf(1, tick))),
    run(tick) {
      engine.setLocalInput(tick as never, Uint8Array.of(windOf(0, tick)));
      engine.tick();
    },
    field: () => field,
  };
}

export const PEERS = {
  Coldsnap: () => coldsnap(createField, stepPlain),
  'Coldsnap, instances of a class': () =>
    coldsnap(() => ({ bodies: createField().bodies.map((body) => new Ball(body)) }), stepBalls),
  'rollback-netcode, saving JSON': () => rollbackNetcode(JSON_CODEC, stepJson),
  'rollback-netcode, packing each field': () => rollbackNetcode(PACKED_CODEC, stepPacked),
};
