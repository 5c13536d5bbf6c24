import { signal } from '@preact/signals';
import { outfitOf } from '../../view/outfits.ts';
import type { SettingsStore } from '../settings/store.ts';
import { type AimOptions, aimOptionsFor, type Sight } from './aim-help.ts';
import { type Action, actionOf, type Device } from './bindings.ts';
import type { InputSink } from './device.ts';
import { GAMEPAD_LABELS, Gamepads } from './gamepad.ts';
import { InputState } from './input-state.ts';
import { keyLabel } from './key-labels.ts';
import { listenToKeyboard } from './keyboard.ts';
import { Mouse } from './mouse.ts';
import { TOUCH_BUTTONS } from './touch.tsx';

const KEY_TURN_DEGREES_PER_MS = 0.14;
const TAP_TO_CLICK_MS = 350;

/** Enlarges the controls for good. Doing that during a press, or undoing it, would move them from under the pointer. */
function makeRoomForFingers(): void {
  document.documentElement.dataset.fingers = '';
}

/** The page's input devices, feeding one `InputState`. */
export class Controls extends InputState implements InputSink {
  readonly mouse: Mouse;
  readonly emoteWheel = signal<Action | null | undefined>(undefined);
  /** Whether an attack's button would tag just now. */
  readonly isInReach = signal(false);
  covered: InputSink['covered'];
  onBack: () => void = () => {};
  onGamepadButton: () => void = () => {};
  /** On a split screen: what reads the other players' pads, and says which are left to this one. */
  sharing: { poll(elapsedMs: number): void; owns(key: string): boolean } | undefined;
  private readonly lastUsed = signal<Device>('keyboard');
  private readonly gamepads = new Gamepads(this, (key) => this.sharing?.owns(key) ?? true);
  private playing = false;

  constructor(
    stage: HTMLElement,
    readonly settings: SettingsStore,
  ) {
    super();
    this.mouse = new Mouse(this, stage);
    listenToKeyboard(this);
    settings.watch(({ hat, scarf, leftHanded }) => {
      document.documentElement.toggleAttribute('data-left-handed', leftHanded);
      this.outfit = outfitOf(hat, scarf);
    });
    this.use(matchMedia('(pointer: coarse)').matches ? 'touch' : 'keyboard');
    if (this.device === 'touch') makeRoomForFingers();
    addEventListener('pointerdown', (event) => this.usePointer(event), true);
    // The layer for thumbs has to be gone before the mouse's first click, which it would take.
    addEventListener('pointermove', ({ pointerType, movementX, movementY }) => {
      if (pointerType === 'mouse' && this.device === 'touch' && (movementX || movementY))
        this.use('keyboard');
    });
    addEventListener('touchend', () => setTimeout(makeRoomForFingers, TAP_TO_CLICK_MS), { once: true });
    addEventListener('blur', () => this.releaseAll());
    document.addEventListener('visibilitychange', () => this.releaseAll());
  }

  get device(): Device {
    return this.lastUsed.value;
  }

  get enabled(): boolean {
    return this.playing;
  }

  set enabled(enabled: boolean) {
    this.playing = enabled;
    this.emoteWheel.value = undefined;
    this.releaseAll();
    if (!enabled) this.mouse.free();
  }

  get aimOptions(): AimOptions {
    return aimOptionsFor(this.device, this.settings.current);
  }

  /** Shows aim help the frame that was just drawn. */
  watch(sight: Sight | undefined, elapsedMs: number, options = this.aimOptions): void {
    this.helpAim(this.enabled ? sight : undefined, options, elapsedMs);
    this.isInReach.value = this.aimHelp.isInReach;
  }

  /** Locks the mouse to the game, if the browser allows it just now. */
  capture(): void {
    if (this.device === 'keyboard') void this.mouse.capture();
  }

  use(device: Device): void {
    this.lastUsed.value = device;
    document.documentElement.dataset.device = device;
  }

  /** Reads the devices that send no events, and turns the view by those that are held. */
  poll(elapsedMs: number): void {
    this.sharing?.poll(elapsedMs);
    this.gamepads.poll(elapsedMs);
    const degrees = elapsedMs * KEY_TURN_DEGREES_PER_MS;
    const right = Number(this.isHeld('lookRight')) - Number(this.isHeld('lookLeft'));
    const up = Number(this.isHeld('lookUp')) - Number(this.isHeld('lookDown'));
    this.turn(right * degrees, up * degrees);
  }

  actionOf(code: string): Action | undefined {
    return actionOf(this.settings.current.bindings, code);
  }

  look(rightDegrees: number, upDegrees: number): void {
    const { mouseSensitivity, stickSensitivity, invertLook } = this.settings.current;
    const sensitivity = this.device === 'keyboard' ? mouseSensitivity : stickSensitivity;
    this.turn(rightDegrees * sensitivity, upDegrees * sensitivity * (invertLook ? -1 : 1));
  }

  private usePointer(event: PointerEvent): void {
    const isFirstTouch = event.pointerType !== 'mouse' && this.device !== 'touch';
    this.use(event.pointerType === 'mouse' ? 'keyboard' : 'touch');
    if (!isFirstTouch || !this.enabled) return;
    // The finger came down before the stick was there to take it.
    const zone = document.elementFromPoint(event.clientX, event.clientY)?.closest('.touch > *');
    zone?.dispatchEvent(new PointerEvent('pointerdown', event));
  }

  /** What to press for an action, on the device in use. */
  label(action: Action): string {
    const labels = { keyboard: undefined, gamepad: GAMEPAD_LABELS, touch: TOUCH_BUTTONS }[this.device];
    return labels?.[action] ?? keyLabel(this.settings.current.bindings[action]);
  }
}
