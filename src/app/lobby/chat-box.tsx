import { useSignal } from '@preact/signals';
import type { Ref } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { MAX_CHAT_LENGTH } from '../../api/net.ts';
import type { Chat, ChatLine } from '../play/chat.ts';
import type { RoomModel } from '../play/room-model.ts';
import { Button } from '../ui/button.tsx';
import { Toggle } from '../ui/fields.tsx';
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
  isOff?: boolean;
  inputRef?: Ref<HTMLInputElement>;
  onSent?(): void;
}

export function ChatBox({ chat, isOff, inputRef, onSent }: ChatProps) {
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
        placeholder={isOff ? 'The host has turned chat off' : 'Say something'}
        disabled={isOff}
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

export function ChatSwitch({ model }: { model: RoomModel }) {
  return (
    <Toggle
      label="Allow chat"
      value={model.choices.isChatOn}
      onChange={(isChatOn) => model.publish({ isChatOn })}
    />
  );
}

const lobbyChat = () => document.querySelector('.talk .chat') as Element;

/** While the lobby's chat is scrolled out of sight: what was last said there, and the way to it. */
export function ChatNews({ chat }: { chat: Chat }) {
  const lines = chat.lines.value;
  const isInSight = useSignal(true);
  const readId = useRef(0);
  useLayoutEffect(() => {
    // The newest line is at the bottom of the box, where the footer may cover it.
    const watcher = new IntersectionObserver(
      (entries) => {
        isInSight.value = entries[entries.length - 1].isIntersecting;
      },
      { rootMargin: '0px 0px -40px' },
    );
    watcher.observe(lobbyChat().lastElementChild as Element);
    return () => watcher.disconnect();
  }, []);
  if (isInSight.value) readId.current = lines[0]?.id ?? 0;
  const unread = lines.filter(({ id, speaker, isFresh }) => id > readId.current && (speaker || isFresh));
  if (unread.length === 0) return null;
  const said = unread.filter(({ speaker }) => speaker);
  return (
    <Button
      look="small chat-news"
      aria-label="Go to the chat"
      onClick={() => lobbyChat().scrollIntoView({ block: 'end' })}
    >
      {said.length > 0 && <span class="count">{said.length}</span>}
      <Line {...(said[0] ?? unread[0])} />
    </Button>
  );
}
