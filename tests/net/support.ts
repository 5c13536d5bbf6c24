import { Lab } from '../../src/lab/lab.ts';
import { tinyGame } from '../../src/lab/tiny-game.ts';

export const tinyLab = (setup = {}) => new Lab({ game: tinyGame, ...setup });

/** A match on the reference link that has been running for 2 s. */
export function runningMatch(players, { spectators = 0, ...setup } = {}) {
  const lab = tinyLab(setup);
  const pages = lab.startMatch(players, spectators);
  lab.clock.run(2000);
  return { lab, pages };
}

/** The arguments of every such event from now on. */
export function listen(page, event) {
  const calls = [];
  page.room.on(event, (...details) => calls.push(details));
  return calls;
}

export function snapshotReasons(page) {
  const reasons = [];
  page.room.on('snapshot', (_simulation, _tick, reason) => reasons.push(reason));
  return reasons;
}

/** The mask of human seats on each tick that the page confirms from now on. */
export function humansByTick(page) {
  const masks = new Map();
  page.room.on('confirmed', (_simulation, tick, _commands, humans) => masks.set(tick - 1, humans));
  return masks;
}

export const stalledTicks = (pages) => pages.reduce((sum, { room }) => sum + room.stats().stalledTicks, 0);

export const scoreOf = (page, seat) => page.room.match.confirmed.state[seat * 4 + 2];

export function runUntilPlaying(lab, page) {
  lab.runUntil(
    () => ((page.room.match?.seat ?? null) === null ? `${page.name} is not playing` : null),
    30_000,
  );
}
