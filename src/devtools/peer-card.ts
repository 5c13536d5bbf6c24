import { element, setText } from '../dom.ts';
import type { AnySimulation } from '../net/game.ts';
import type { MatchView, Room } from '../net/types.ts';
import { button, select } from './dom.ts';
import type { LabRoom } from './lab-room.ts';
import { describeRollbacks } from './room-panel.ts';
import { describeRole, Strip } from './strip.ts';

export type Draw<S extends AnySimulation> = (
  pen: CanvasRenderingContext2D,
  match: MatchView<S>,
  room: Room<S>,
) => void;

/** What gives a peer its commands. */
export type Source = 'Keys' | 'Second keys' | 'Scripted' | 'Idle';

export interface CardOptions<S extends AnySimulation> {
  readonly size: { readonly width: number; readonly height: number };
  readonly sources: readonly Source[];
  readonly draw: Draw<S>;
  choose(source: Source): void;
}

const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** One page load in the playground: its screen, its strip, and what can be done to it. */
export class PeerCard<S extends AnySimulation> {
  readonly element: HTMLElement;
  readonly room: Room<S>;
  private readonly screen = element('canvas', 'screen');
  private readonly strip: Strip<S>;
  private readonly role = element('span', 'role grow');
  private readonly counters = element('p', 'counters');
  private readonly error = element('p', 'error');
  private readonly source: HTMLSelectElement;
  private readonly cut: HTMLButtonElement;
  private readonly crash: HTMLButtonElement;

  constructor(
    private readonly lab: LabRoom<S>,
    private readonly index: number,
    private readonly options: CardOptions<S>,
  ) {
    const { name, room } = lab.peers[index];
    const { sources } = options;
    this.room = room;
    this.strip = new Strip(room);
    this.source = select(`${name}'s input`, sources, (at) => options.choose(sources[at]));
    this.cut = button('Cut', () => {
      const isCut = !this.isCut;
      for (const link of lab.linksOf(index)) link.setCut(isCut);
    });
    this.crash = button('Crash', () => lab.crash(index));
    const reload = button('Reload', () => lab.reload(index));
    this.element = element(
      'section',
      'peer stack',
      element('div', 'row', element('b', '', name), this.role, this.source),
      this.screen,
      this.strip.canvas,
      element('div', 'row', this.counters, element('span', 'grow'), this.cut, this.crash, reload),
      this.error,
    );
    this.element.setAttribute('aria-label', name);
    this.error.hidden = true;
    room.on('closed', (_, error) => error !== undefined && this.fail(error));
    room.on('desync', ({ tick, fields }) =>
      this.say(`Desync at tick ${tick}: ${fields.map((field) => field.name).join(', ')}`),
    );
    Object.assign(this.screen, options.size);
  }

  draw(source: Source): void {
    const { room, screen, options } = this;
    const isUp = this.lab.isUp(this.index);
    this.element.classList.toggle('keys', source === 'Keys');
    this.element.classList.toggle('down', !isUp);
    if (this.source.value !== source) this.source.value = source;
    this.crash.disabled = !isUp;
    setText(this.cut, this.isCut ? 'Mend' : 'Cut');
    setText(this.role, isUp || room.closeReason ? describeRole(room) : 'crashed');
    setText(this.counters, describeRollbacks(room.stats()));
    this.strip.draw();
    const pen = screen.getContext('2d');
    if (!pen || !room.match || !isUp) return;
    // Setting the size clears the canvas, and resets its pen.
    Object.assign(screen, options.size);
    pen.fillStyle = pen.strokeStyle = 'white';
    try {
      options.draw(pen, room.match, room);
    } catch (error) {
      this.fail(error);
    }
  }

  private get isCut(): boolean {
    return this.lab.linksOf(this.index).every(({ isCut }) => isCut);
  }

  /** The console gets the stack, once. */
  fail(error: unknown): void {
    if (this.error.textContent !== messageOf(error)) reportError(error);
    this.say(messageOf(error));
  }

  private say(text: string): void {
    this.error.hidden = false;
    setText(this.error, text);
  }
}
