import { signal } from '@preact/signals';
import { type Hat, outfitOf, type Scarf } from '../../view/outfits.ts';
import type { Action } from '../input/bindings.ts';
import type { Controls } from '../input/controls.ts';
import type { InputSink } from '../input/device.ts';
import { Gamepads } from '../input/gamepad.ts';
import { InputState } from '../input/input-state.ts';

export interface Persona {
  name: string;
  hat: Hat;
  scarf: Scarf;
}

/** A player beside the first, who has one gamepad. In the menus it works like any other. */
export class PadPlayer extends InputState implements InputSink {
  readonly device = 'gamepad';
  readonly emoteWheel = signal<Action | null | undefined>(undefined);
  covered: InputSink['covered'];
  private readonly gamepads: Gamepads;
  private readonly chosen;

  /** `owns` says whether a pad is this player's just now. */
  constructor(
    private readonly controls: Controls,
    persona: Persona,
    owns: (pad: string) => boolean,
  ) {
    super();
    this.chosen = signal(persona);
    this.persona = persona;
    this.gamepads = new Gamepads(this, owns);
  }

  get persona(): Persona {
    return this.chosen.value;
  }

  set persona(persona: Persona) {
    this.chosen.value = persona;
    this.outfit = outfitOf(persona.hat, persona.scarf);
  }

  get enabled(): boolean {
    return this.controls.enabled;
  }

  poll(elapsedMs: number): void {
    if (!this.enabled) {
      this.releaseAll();
      this.emoteWheel.value = undefined;
    }
    this.gamepads.poll(elapsedMs);
  }

  /** The first player's device stays as it is, but the focus has to show. */
  use(): void {
    if (!this.enabled) document.documentElement.dataset.padFocus = '';
  }

  actionOf(): undefined {}

  look(rightDegrees: number, upDegrees: number): void {
    const { stickSensitivity, invertLook } = this.controls.settings.current;
    this.turn(rightDegrees * stickSensitivity, upDegrees * stickSensitivity * (invertLook ? -1 : 1));
  }

  onBack(): void {
    this.controls.onBack();
  }

  onGamepadButton(): void {
    this.controls.onGamepadButton();
  }
}
