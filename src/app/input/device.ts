import type { Signal } from '@preact/signals';
import type { ScreenBox } from '../../view/frame.ts';
import type { Action, Device } from './bindings.ts';
import type { InputState } from './input-state.ts';

/** All that a device may read and say. */
export interface InputSink extends Pick<InputState, 'press' | 'release' | 'releaseAll' | 'setStick'> {
  /** While false, the devices work the menus instead of the game. */
  readonly enabled: boolean;
  /** The device used last, whose buttons the hints name. */
  readonly device: Device;
  /** Undefined while the wheel is closed. Otherwise, what letting go would do. */
  readonly emoteWheel: Signal<Action | null | undefined>;
  /** Where the touch buttons lie. */
  covered: ScreenBox | undefined;
  use(device: Device): void;
  /** What a key or a mouse button is bound to. */
  actionOf(code: string): Action | undefined;
  /** Turns the view as a mouse, stick or finger asks, by the player's sensitivity and inversion. */
  look(rightDegrees: number, upDegrees: number): void;
  /** Escape, a gamepad's Start, or its B in a menu. */
  onBack(): void;
  onGamepadButton(): void;
}
