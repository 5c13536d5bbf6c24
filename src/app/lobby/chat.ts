import type { Member, Room } from '../../net/types.ts';
import { MAX_CHAT_LENGTH } from '../../net/wire/messages.ts';
import { teamOf } from '../../sim/seats.ts';
import { type Child, el, userText } from '../ui/dom.ts';

const MAX_LINES = 100;
/** How long a line stays on screen during a match. */
const FRESH_MS = 9000;

/** A room's chat. The one element moves between the lobby and the match, so the talk goes on. */
export class Chat {
  readonly element: HTMLElement;
  readonly input = el('input', {
    type: 'text',
    maxLength: MAX_CHAT_LENGTH,
    placeholder: 'Say something',
    autocomplete: 'off',
    enterKeyHint: 'send',
    dir: 'auto',
    'aria-label': 'Chat',
  });
  onSent: () => void = () => {};
  private readonly lines = el('div', { className: 'lines', role: 'log', 'aria-label': 'Messages' });

  constructor(private readonly room: Room) {
    const onsubmit = (event: Event) => {
      event.preventDefault();
      this.send();
    };
    this.element = el('form', { className: 'chat', onsubmit }, this.lines, this.input);
    room.on('chat', (from, text) => this.show(from, text));
  }

  /** A line from the game itself. */
  announce(...parts: Child[]): void {
    this.add(el('p', 'fresh news', ...parts));
  }

  private send(): void {
    const text = this.input.value.trim();
    if (text && !this.room.chat(text)) {
      this.announce('Slow down: five messages in five seconds is the limit.');
      return;
    }
    this.input.value = '';
    this.onSent();
  }

  private show(from: Member, text: string): void {
    const speaker = el('b', from.seat === null ? '' : `team${teamOf(from.seat)}`, userText(from.name));
    this.add(el('p', 'fresh', speaker, ' ', userText(text)));
  }

  /** Newest first: the stylesheet stacks them upward, which keeps the log scrolled to its end. */
  private add(line: HTMLElement): void {
    this.lines.prepend(line);
    if (this.lines.childElementCount > MAX_LINES) this.lines.lastElementChild?.remove();
    setTimeout(() => line.classList.remove('fresh'), FRESH_MS);
  }
}
