import { Status } from '../../sim/body.ts';
import { areTeammates } from '../../sim/seats.ts';
import { Phase, type World } from '../../sim/world.ts';
import type { Action } from '../input/bindings.ts';
import type { Controls } from '../input/controls.ts';
import type { Lesson } from '../settings/settings.ts';
import { type Child, el, fill } from '../ui/dom.ts';

/** A hint stays at least this long, to be read, and no longer than this if it is ignored. */
const SHORTEST_MS = 3500;
const LONGEST_MS = 15_000;

/** First-time hints, one at a time. Each goes for good once the player has done what it says. */
export class Hints {
  readonly element = el('div', { className: 'hint bar', role: 'status', hidden: true });
  private shown = '';
  private shownMs = 0;
  private isDone = false;

  constructor(private readonly controls: Controls) {}

  update(world: World, seat: number | null, elapsedMs: number): void {
    const lesson = seat === null || !this.controls.enabled ? undefined : this.lessonFor(world, seat);
    this.element.toggleAttribute('hidden', !lesson);
    if (!lesson || seat === null) return;
    const key = `${lesson} ${this.controls.device}`;
    if (key !== this.shown) {
      Object.assign(this, { shown: key, shownMs: 0, isDone: false });
      fill(this.element, ...this.wordsFor(lesson));
    }
    this.shownMs += elapsedMs;
    this.isDone ||= this.isDoing(lesson, world, seat);
    if (this.shownMs < (this.isDone ? SHORTEST_MS : LONGEST_MS)) return;
    const { settings } = this.controls;
    settings.change({ learned: [...settings.current.learned, lesson] });
  }

  private lessonFor({ players, game }: World, seat: number): Lesson | undefined {
    if (players[seat].status !== Status.Alive || game.phase > Phase.Play) return undefined;
    const { learned } = this.controls.settings.current;
    const needsRescue = players.some(
      (other) => other.status === Status.Frozen && areTeammates(other.seat, seat),
    );
    if (needsRescue && !learned.includes('thaw')) return 'thaw';
    return (['move', 'attack', 'slide'] as const).find((lesson) => !learned.includes(lesson));
  }

  private isDoing(lesson: Lesson, world: World, seat: number): boolean {
    const { controls } = this;
    const player = world.players[seat];
    if (lesson === 'move') return controls.forward !== 0 || controls.right !== 0;
    if (lesson === 'attack') return player.attackCooldown > 0;
    return lesson === 'slide' ? player.sliding !== 0 : player.thaws > 0;
  }

  private wordsFor(lesson: Lesson): Child[] {
    const { controls } = this;
    const say = (words: string, ...actions: Action[]) =>
      el('span', {}, ...actions.map((action) => el('kbd', {}, controls.label(action))), ` ${words}`);
    if (lesson === 'thaw')
      return [
        el('b', {}, 'A teammate is frozen!'),
        say('Stand beside their ice for 3 seconds to thaw them.'),
      ];
    if (lesson === 'slide') return [say('Hold to belly slide. It is fastest downhill.', 'slide')];
    if (lesson === 'attack') {
      return [
        el('b', {}, 'Freeze the whole other team!'),
        say('frost beam', 'beam'),
        say('snowball', 'snowball'),
        say('up close', 'tag'),
      ];
    }
    if (controls.device === 'touch') return [say('Left thumb moves'), say('Right thumb looks')];
    if (controls.device === 'gamepad')
      return [say('Left stick moves'), say('Right stick looks'), say('jump', 'jump')];
    return [say('move', 'forward', 'left', 'back', 'right'), say('jump', 'jump'), say('Mouse looks')];
  }
}
