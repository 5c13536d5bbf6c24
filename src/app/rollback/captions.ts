import { TICK_MS } from '../../sim/math/fixed.ts';
import { type Demo, Peer, type Step } from './demo.ts';

export const TITLES: Record<Step, string> = {
  guess: 'A guess',
  wrong: 'A wrong guess',
  rollback: 'A rollback',
  host: 'A lost host',
  try: 'Your turn',
};

/** What to say of the step just now. Its figures are the running room's. */
export function captionOf(demo: Demo): string {
  const { step, hasArrived, link } = demo;
  const oneWayMs = link.roundTripMs / 2;
  if (step === 'guess') {
    return `Pip’s moves take ${oneWayMs} ms to reach you. Your game does not wait: it guesses that Pip still holds the same key. Each column of the strip below is one tick of the game, and the last ${Math.round(oneWayMs / TICK_MS)} of Pip’s are yellow guesses. The green outline is the last place that everyone has confirmed.`;
  }
  if (step === 'wrong') {
    return hasArrived
      ? 'Pip has turned round, but that news is still on its way. So on your screen Pip runs on the old way. For a moment, the two screens disagree.'
      : 'Watch Pip, who is about to turn round without warning…';
  }
  if (step === 'rollback') {
    const ticks = demo.corrections[Peer.You].last?.guessed.length;
    return hasArrived
      ? `The news is here. Your game went back ${ticks} ticks, put in Pip’s real move, and ran them again, all between two frames: that is the orange bar at the end of your strip. The pink guess is thrown away, and the screens agree again.`
      : 'The news of Pip’s turn is about to reach you…';
  }
  if (step === 'host') {
    const leader = demo.leader === 'You' ? 'you' : demo.leader;
    return hasArrived
      ? `Your game never stopped. You and Kit, who is watching, elected ${leader} to lead, and agreed to fill Pip’s missing ticks with the guess. They are violet on your strip. A bot will soon take the seat, until Pip is back.`
      : 'Pip was the host, and has just crashed. Keep moving! Your game goes on guessing, and the yellow on your strip grows…';
  }
  return 'Run about, then turn on “Wait for input”: nothing is guessed, but your own moves come late. Now hold Fire, which aims at Pip as shown. “Hit claims” count what you saw as a hit. Turn them off, and wrong guesses make you miss.';
}
