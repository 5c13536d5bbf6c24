import { signal, useSignal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { parseRoomCode } from '../../api/net.ts';
import type { PathedFile } from '../drop/handlers.ts';
import { enterRoom, startPractice } from '../play/enter.ts';
import type { Screen } from '../screen.ts';
import { NameField } from '../settings/name-field.tsx';
import type { Shell } from '../shell.ts';
import { countMedals, MOST_MEDALS } from '../time-trial/bests.ts';
import { Button } from '../ui/button.tsx';
import { useDroppedFiles } from '../ui/files.ts';
import { FullscreenButton } from '../ui/fullscreen.tsx';
import { notify } from '../ui/notices.tsx';

const BAD_CODE = 'A room code is six letters and digits, like K7M2QX.';

/** Kept, so that after a wrong code there is only the slip to fix. */
const typedCode = signal('');

/** Joins the room that the page's address names, or else shows the title. */
export function followLink(shell: Shell): void {
  const asked = new URLSearchParams(location.search).get('room');
  const code = asked === null ? null : parseRoomCode(asked);
  if (code) void enterRoom(shell, code, { isLink: true });
  else shell.showTitle();
  if (asked !== null && !code) notify(`That link's code is damaged. ${BAD_CODE}`);
}

/** A map that is dropped on the title is played, unless another screen has taken over by then. */
function useMapPractice(shell: Shell) {
  const isShowing = useRef(true);
  useLayoutEffect(
    () => () => {
      isShowing.current = false;
    },
    [],
  );
  return async (files: PathedFile[]) => {
    const { practiseOn } = await import('../maps/practice.tsx');
    if (isShowing.current) practiseOn(shell, files);
  };
}

function JoinForm({ onJoin }: { onJoin(code: string): void }) {
  const input = useRef<HTMLInputElement>(null);
  const error = useSignal('');
  const submit = (event: Event) => {
    event.preventDefault();
    const code = parseRoomCode(typedCode.value);
    if (code) return onJoin(code);
    error.value = BAD_CODE;
    input.current?.focus();
  };
  return (
    <form class="stack join" onSubmit={submit}>
      <div class="row">
        <input
          ref={input}
          type="text"
          class="grow"
          placeholder="Room code"
          value={typedCode.value}
          autocomplete="off"
          autocapitalize="characters"
          enterkeyhint="go"
          spellcheck={false}
          aria-label="Room code"
          onInput={({ currentTarget }) => {
            typedCode.value = currentTarget.value;
            error.value = '';
          }}
        />
        <Button type="submit" look="accent">
          Join
        </Button>
      </div>
      <p class="error" role="alert">
        {error.value || null}
      </p>
    </form>
  );
}

interface TitleProps {
  shell: Shell;
  onReplays(files?: File[]): void;
  onLesson(): void;
  onRollback(): void;
  onTimeTrial(): void;
}

function Title({ shell, onReplays, onLesson, onRollback, onTimeTrial }: TitleProps) {
  const isNew = shell.settings.current.learned.length === 0;
  const medals = countMedals();
  useDroppedFiles({ replays: onReplays, maps: useMapPractice(shell) });
  return (
    <div class="screen title">
      <header>
        <h1 class="logo" aria-label="Coldsnap">
          {[...'Coldsnap'].map((letter) => (
            <span key={letter} aria-hidden="true">
              {letter}
            </span>
          ))}
        </h1>
        <p class="tagline">Penguin freeze tag with friends</p>
      </header>
      <section class="panel">
        <NameField settings={shell.settings} />
        <Button look="primary big" autofocus onClick={() => enterRoom(shell)}>
          Create room
        </Button>
        <JoinForm onJoin={(code) => enterRoom(shell, code)} />
        <div class="practice">
          <Button look="mint" onClick={() => startPractice(shell)}>
            Practice
          </Button>
          <span class="muted">against bots, right now</span>
          <Button look="accent" onClick={onTimeTrial}>
            Time trial
          </Button>
          <span class={medals === undefined ? 'muted' : 'medal-count'}>
            {medals === undefined ? 'alone, for medals' : `${medals} of ${MOST_MEDALS} medals`}
          </span>
        </div>
      </section>
      <nav class="row">
        <div class={isNew ? 'row learn offered' : 'learn'}>
          {isNew && <span>New here? Take a minute.</span>}
          <Button look={isNew ? 'small accent' : 'small'} onClick={onLesson}>
            Learn to play
          </Button>
        </div>
        <Button look="small" onClick={onRollback}>
          See the rollback
        </Button>
        <Button look="small" onClick={() => onReplays()}>
          Replays
        </Button>
        <Button look="small" onClick={shell.openSettings}>
          Settings
        </Button>
        <FullscreenButton />
      </nav>
    </div>
  );
}

export function titleScreen(shell: Shell): Screen {
  const showing = new AbortController();
  const openReplays = async (files?: File[]) => {
    const replays = await import('../replays/index.ts').catch(
      () => void notify('The replay viewer could not be fetched. Reload the page.'),
    );
    if (!showing.signal.aborted) replays?.openReplays(shell, files);
  };
  const openLesson = async () => {
    const lesson = await import('../lesson/lesson-screen.tsx').catch(
      () => void notify('The lesson could not be fetched. Reload the page.'),
    );
    if (!showing.signal.aborted) await lesson?.openLesson(shell, () => startPractice(shell));
  };
  const openRollback = async () => {
    const rollback = await import('../rollback/rollback-screen.tsx').catch(
      () => void notify('See the rollback could not be fetched. Reload the page.'),
    );
    if (!showing.signal.aborted) await rollback?.openRollback(shell);
  };
  const openTimeTrial = async () => {
    const trial = await import('../time-trial/index.tsx').catch(
      () => void notify('The time trial could not be fetched. Reload the page.'),
    );
    if (!showing.signal.aborted) trial?.openTimeTrial(shell);
  };
  return {
    content: (
      <Title
        shell={shell}
        onReplays={openReplays}
        onLesson={openLesson}
        onRollback={openRollback}
        onTimeTrial={openTimeTrial}
      />
    ),
    close: () => showing.abort(),
  };
}
