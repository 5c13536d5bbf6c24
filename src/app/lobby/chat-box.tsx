import type { Ref } from 'preact';
import { MAX_CHAT_LENGTH } from '../../net/wire/messages.ts';
import type { Chat, ChatLine } from '../play/chat.ts';
import { Sentence } from '../ui/words.tsx';

function Line({ words, speaker, isFresh }: ChatLine) {
  return (
    <p class={`${isFresh ? 'fresh' : ''} ${speaker ? '' : 'news'}`}>
      {speaker && (
        <>
          <b class={speaker.team === null ? '' : `team${speaker.team}`}>
            <bdi>{speaker.name}</bdi>
          </b>{' '}
        </>
      )}
      <Sentence words={words} />
    </p>
  );
}

/** Newest first: the stylesheet stacks them upward, which keeps the log scrolled to its end. */
function Log({ chat }: { chat: Chat }) {
  return (
    <div class="lines" role="log" aria-label="Messages">
      {chat.lines.value.map((line) => (
        <Line key={line.id} {...line} />
      ))}
    </div>
  );
}

interface ChatProps {
  chat: Chat;
  inputRef?: Ref<HTMLInputElement>;
  onSent?(): void;
}

export function ChatBox({ chat, inputRef, onSent }: ChatProps) {
  const submit = (event: Event) => {
    event.preventDefault();
    if (chat.send()) onSent?.();
  };
  return (
    <form class="chat" onSubmit={submit}>
      <Log chat={chat} />
      <input
        ref={inputRef}
        type="text"
        value={chat.draft.value}
        maxLength={MAX_CHAT_LENGTH}
        placeholder="Say something"
        autocomplete="off"
        enterkeyhint="send"
        dir="auto"
        aria-label="Chat"
        onInput={({ currentTarget }) => {
          chat.draft.value = currentTarget.value;
        }}
      />
    </form>
  );
}
