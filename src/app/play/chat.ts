import { signal } from '@preact/signals';
import type { Room } from '../../api/net.ts';
import { startingTeam } from '../../sim/seats.ts';
import type { Words } from '../ui/words.tsx';
import { parseChoices } from './setup.ts';

const MAX_LINES = 100;
/** How long a line stays on screen during a match. */
const FRESH_MS = 9000;

export interface ChatLine {
  id: number;
  words: Words;
  /** Nobody, for a line from the game itself. A spectator has no team. */
  speaker?: { id: string; name: string; team: number | null };
  topic?: string;
  isFresh: boolean;
}

/** A room's talk. It goes on from the lobby to the match and back, and so does a message half typed. */
export class Chat {
  /** Newest first. */
  readonly lines = signal<readonly ChatLine[]>([]);
  readonly draft = signal('');
  /** The members whom this player does not want to hear. */
  readonly muted = signal<readonly string[]>([]);
  private lastId = 0;

  constructor(private readonly room: Room) {
    room.on('chat', ({ id, name, seat }, text) => {
      const team = seat === null ? null : startingTeam(seat);
      const isHeard = parseChoices(room.settings)?.isChatOn !== false && !this.muted.value.includes(id);
      if (isHeard) this.add({ words: [{ user: text }], speaker: { id, name, team } });
    });
  }

  /** Muting someone also takes away what they have said. */
  flipMute(id: string): void {
    const { muted, lines } = this;
    muted.value = muted.value.includes(id)
      ? muted.value.filter((other) => other !== id)
      : [...muted.value, id];
    lines.value = lines.value.filter(({ speaker }) => speaker?.id !== id);
  }

  /** A line from the game itself. It replaces the line before it, if that is on the same topic. */
  announce(words: Words, topic?: string): void {
    const [newest, ...older] = this.lines.value;
    if (topic && newest?.topic === topic) this.lines.value = older;
    this.add({ words, topic });
  }

  /** Returns whether the draft has gone. */
  send(): boolean {
    const text = this.draft.value.trim();
    if (text && !this.room.chat(text)) {
      this.announce('Slow down: five messages in five seconds is the limit.', 'rate');
      return false;
    }
    this.draft.value = '';
    return true;
  }

  private add(line: Omit<ChatLine, 'id' | 'isFresh'>): void {
    const { lines } = this;
    const id = ++this.lastId;
    lines.value = [{ ...line, id, isFresh: true }, ...lines.value].slice(0, MAX_LINES);
    setTimeout(() => {
      lines.value = lines.value.map((each) => (each.id === id ? { ...each, isFresh: false } : each));
    }, FRESH_MS);
  }
}
