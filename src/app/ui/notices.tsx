import { signal } from '@preact/signals';
import { Button, type Offer } from './button.tsx';
import { Sentence, type Words } from './words.tsx';

const MAX_NOTICES = 3;
const NOTICE_MS = 5000;
/** Time to pause the game and reach for the button. */
const OFFER_NOTICE_MS = 20_000;

interface Notice {
  words: Words;
  offer?: Offer;
  topic: unknown;
}

const notices = signal<readonly Notice[]>([]);

function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}

/**
 * A short message over whatever screen is showing. It replaces any on the same topic, and goes away by itself.
 * Returns a function that takes it away sooner.
 */
export function notify(words: Words, offer?: Offer, topic: unknown = words): () => void {
  const notice = { words, offer, topic };
  notices.value = [...notices.peek().filter((other) => other.topic !== topic), notice].slice(-MAX_NOTICES);
  setTimeout(() => dismiss(notice), offer ? OFFER_NOTICE_MS : NOTICE_MS);
  return () => dismiss(notice);
}

export function Notices() {
  const take = (notice: Notice) => {
    dismiss(notice);
    notice.offer?.run();
  };
  return (
    <div class="notices" role="status">
      {notices.value.map((notice) => (
        <div key={notice} class="notice">
          <span>
            <Sentence words={notice.words} />
          </span>
          {notice.offer && (
            <Button look="small" onClick={() => take(notice)}>
              {notice.offer.label}
            </Button>
          )}
        </div>
      ))}
    </div>
  );
}
