import { useSignal } from '@preact/signals';
import {
  ACTION_NAMES,
  ACTIONS,
  type Action,
  actionOf,
  type Bindings,
  isBindable,
  rebind,
} from '../input/bindings.ts';
import { keyLabel } from '../input/key-labels.ts';
import { Button } from '../ui/button.tsx';
import type { SettingsStore } from './store.ts';

const ADVICE = 'Choose an action, then press its new key, or click it with a mouse button.';
const RESERVED = 'Ctrl, Alt and Command belong to the browser: Ctrl+W closes the tab.';

/** What came of the last choice. It holds for as long as the bindings are `after`. */
interface Outcome {
  words: string;
  after: Bindings;
  /** For a swap, which can be undone. */
  before?: Bindings;
}

function bind(store: SettingsStore, action: Action, code: string): Outcome | undefined {
  const before = store.current.bindings;
  if (!isBindable(code)) return { words: RESERVED, after: before };
  const displaced = actionOf(before, code);
  store.change({ bindings: rebind(before, action, code) });
  if (!displaced || displaced === action) return undefined;
  const words = `${ACTIONS[displaced][0]} had ${keyLabel(code)}, and is now on ${keyLabel(before[action])}.`;
  return { words, before, after: store.current.bindings };
}

interface KeyProps {
  action: Action;
  code: string;
  onBind(code: string): void;
}

/** Once pressed, it takes the next key, or the next mouse button clicked on it. */
function Key({ action, code, onBind }: KeyProps) {
  const isListening = useSignal(false);
  const [name] = ACTIONS[action];
  const finish = (event: Event, heard?: string) => {
    if (!isListening.value) return;
    event.preventDefault();
    isListening.value = false;
    if (heard) onBind(heard);
  };
  const click = (event: MouseEvent) => {
    // The rest of the double click that chose the action is not its new button.
    if (event.detail > 1 && event.button === 0) return;
    // A finger or a gamepad also clicks, and is no mouse button.
    const isMouse = (event as PointerEvent).pointerType === 'mouse';
    if (isListening.value) finish(event, isMouse ? `Mouse${event.button}` : undefined);
    else if (event.type === 'click') {
      isListening.value = true;
      (event.currentTarget as HTMLElement).focus();
    }
  };
  return (
    <div class="field">
      <span>{name}</span>
      <Button
        look="small"
        aria-label={`${name}: ${keyLabel(code)}`}
        aria-pressed={isListening.value || undefined}
        onClick={click}
        onAuxClick={click}
        // A side button would go Back as well.
        onMouseUp={(event) => event.preventDefault()}
        onKeyDown={(event) => event.repeat || finish(event, event.code === 'Escape' ? undefined : event.code)}
        onBlur={(event) => finish(event)}
        onContextMenu={(event) => event.preventDefault()}
      >
        {isListening.value ? 'Press…' : keyLabel(code)}
      </Button>
    </div>
  );
}

export function KeyList({ store }: { store: SettingsStore }) {
  const { bindings } = store.current;
  const last = useSignal<Outcome | undefined>(undefined);
  const { words = ADVICE, before } = last.value?.after === bindings ? last.value : {};
  return (
    <>
      <div class={before ? 'row key-advice swapped' : 'row key-advice'}>
        <p class="muted grow" role="status">
          {words}
        </p>
        {before && (
          <Button look="small" onClick={() => store.change({ bindings: before })}>
            Undo swap
          </Button>
        )}
      </div>
      <div class="key-list">
        {ACTION_NAMES.map((action) => (
          <Key
            key={action}
            action={action}
            code={bindings[action]}
            onBind={(code) => {
              last.value = bind(store, action, code);
            }}
          />
        ))}
      </div>
    </>
  );
}
