import './outfit.css';
import { type Signal, useSignal } from '@preact/signals';
import type { FunctionComponent } from 'preact';
import { Button } from '../ui/button.tsx';
import { Choice, Slider, Toggle } from '../ui/fields.tsx';
import { More } from '../ui/more.tsx';
import { useModal } from '../ui/use-modal.ts';
import { KeyList } from './key-list.tsx';
import { OutfitPage, type Portray } from './outfit-page.tsx';
import {
  INPUT_DELAYS,
  NUMBER_LIMITS,
  type NumberSetting,
  type Settings,
  type SwitchSetting,
} from './settings.ts';
import type { SettingsStore } from './store.ts';

const percent = (value: number) => `${Math.round(value * 100)}%`;
const decimal = (value: number) => value.toFixed(2);
const DELAYS = INPUT_DELAYS.map((delay) => [delay, delay === 'auto' ? 'Auto' : `${delay}`] as const);

function fieldsFor(store: SettingsStore) {
  const change = (name: keyof Settings) => (value: unknown) => store.change({ [name]: value });
  return {
    number(label: string, name: NumberSetting, step = 1, format?: (value: number) => string) {
      const [, min, max] = NUMBER_LIMITS[name];
      return (
        <Slider {...{ label, min, max, step, format }} value={store.current[name]} onChange={change(name)} />
      );
    },
    flag: (label: string, name: SwitchSetting) => (
      <Toggle label={label} value={store.current[name]} onChange={change(name)} />
    ),
  };
}

function GamePage({ store }: { store: SettingsStore }) {
  const { number, flag } = fieldsFor(store);
  return (
    <>
      {number('Volume', 'volume', 0.05, percent)}
      {number('Music', 'musicVolume', 0.05, percent)}
      {number('Stick and touch sensitivity', 'stickSensitivity', 0.05, decimal)}
      {flag('Aim help for touch and gamepads', 'aimHelp')}
      {store.current.aimHelp && flag('On touch, the beam fires by itself', 'autoFire')}
      {flag('Left-handed touch buttons', 'leftHanded')}
      {number('Mouse sensitivity', 'mouseSensitivity', 0.05, decimal)}
      {flag('Aim help for a trackpad', 'trackpadAimHelp')}
      {flag('Invert up and down', 'invertLook')}
      {number('Field of view', 'fieldOfView', 1, (value) => `${value}°`)}
      {number('Gamma', 'gamma', 0.05, decimal)}
      {number('Resolution scale', 'resolutionScale', 0.05, percent)}
      {flag('Reduced motion', 'reducedMotion')}
      <Choice
        label="Input delay, in ticks"
        options={DELAYS}
        value={store.current.inputDelay}
        onChange={(inputDelay) => store.change({ inputDelay })}
      />
    </>
  );
}

function CameraPage({ store }: { store: SettingsStore }) {
  const { number, flag } = fieldsFor(store);
  return (
    <>
      {flag('First person', 'firstPerson')}
      {flag('Left shoulder', 'leftShoulder')}
      {flag('Lean with the slope', 'cameraLean')}
      <More>
        {number('Distance to the side', 'cameraRight')}
        {number('Distance behind', 'cameraBack')}
        {number('Height', 'cameraUp')}
        {number('Follow speed', 'pivotLag')}
        {number('Speed away from walls', 'offsetLag')}
        {number('Fade distance', 'fadeDistance')}
      </More>
    </>
  );
}

const PAGES = [
  [GamePage, 'Game'],
  [OutfitPage, 'Outfit'],
  [CameraPage, 'Camera'],
  [KeyList, 'Keys'],
] as const;

/** A reset can be undone until a setting is changed again. */
function Reset({ store }: { store: SettingsStore }) {
  const last = useSignal<{ undo(): void; result: Settings } | undefined>(undefined);
  const undo = last.value?.result === store.current ? last.value.undo : undefined;
  const reset = () => {
    // A second click must not lose what the first one can bring back.
    if (!undo) last.value = { undo: store.reset(), result: store.current };
  };
  return (
    <>
      <Button look="small" onClick={reset}>
        Reset all
      </Button>
      {undo && (
        <Button look="small accent" onClick={undo}>
          Undo reset
        </Button>
      )}
    </>
  );
}

interface PageProps {
  store: SettingsStore;
  portray?: Portray;
}

function OpenDialog({ onClose, ...props }: PageProps & { onClose(): void }) {
  const dialog = useModal();
  const page = useSignal<FunctionComponent<PageProps>>(GamePage);
  const Page = page.value;
  return (
    <dialog ref={dialog} class="panel settings" aria-label="Settings" onClose={onClose}>
      <header class="row">
        <h2 class="grow">Settings</h2>
        <Choice<typeof Page>
          label="Page"
          options={PAGES}
          value={Page}
          onChange={(chosen) => {
            page.value = chosen;
          }}
        />
      </header>
      <div key={Page} class="settings-page stack">
        <Page {...props} />
      </div>
      <footer class="row">
        <Reset store={props.store} />
        <span class="grow" />
        <Button look="primary" onClick={onClose}>
          Done
        </Button>
      </footer>
    </dialog>
  );
}

/** The settings, over whatever is showing. Each change applies at once. */
export function SettingsDialog({ isOpen, ...props }: PageProps & { isOpen: Signal<boolean> }) {
  const close = () => {
    isOpen.value = false;
  };
  return isOpen.value && <OpenDialog {...props} onClose={close} />;
}
