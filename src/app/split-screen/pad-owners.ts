import { signal } from '@preact/signals';
import { keyOf } from '../input/gamepad.ts';

const BUTTON_A = 0;

/** Two pads of one make differ only in the number that the browser gives them. */
const makeOf = (key: string) => key.slice(key.indexOf(' '));

/**
 * Which gamepad belongs to which local player. The first player also has the keyboard, and takes whichever pad is left.
 * A pad stays its player's while it is unplugged.
 */
export class PadOwners {
  /** By local player. */
  readonly keys;
  readonly connected = signal<readonly string[]>([]);
  private holdingA: readonly string[] = [];
  /** Pads that changed hands by a press of A, which must not also press a button for the new owner. */
  private readonly settling = new Set<string>();

  constructor(keys: readonly (string | null)[], pads: readonly Gamepad[]) {
    this.keys = signal(keys);
    this.read(pads);
  }

  isUnplugged(local: number): boolean {
    return !this.connected.value.includes(this.keys.value[local] ?? '');
  }

  /** In a menu the first player has every pad that nobody else has. In a match they keep to one. */
  mayUse(local: number, key: string, isPlaying: boolean): boolean {
    const keys = this.keys.peek();
    if (this.settling.has(key)) return false;
    if (keys.includes(key) || local > 0) return keys[local] === key;
    return !isPlaying || keys.length === 1;
  }

  /** Gives unowned pads to those who lack one. While `isAsking`, returns the pad on which A was pressed instead. */
  update(pads: readonly Gamepad[], isAsking: boolean): string | undefined {
    const [before, heldBefore] = [this.connected.peek(), this.holdingA];
    this.read(pads);
    for (const key of this.connected.peek()) {
      const keys = this.keys.peek();
      const isPressed = this.holdingA.includes(key) && !heldBefore.includes(key);
      if (isAsking && isPressed && keys.indexOf(key) < 1) return key;
      if (keys.includes(key)) continue;
      const lacking = [...keys.keys()].filter((local) => this.isUnplugged(local));
      // A pad that is plugged in again may be given another number.
      const isOwnMake = (local: number) => makeOf(keys[local] ?? '') === makeOf(key);
      const returning = before.includes(key) ? undefined : lacking.find(isOwnMake);
      const owner = returning ?? (isPressed ? lacking.find((local) => local > 0) : undefined);
      if (owner !== undefined) this.give(key, owner);
    }
  }

  /** The first player's pad is the first unowned one that is used in a match, unless someone else lacks one. */
  offerToFirst(key: string): void {
    const keys = this.keys.peek();
    const isWanted = keys.every((_, local) => this.isUnplugged(local) === (local === 0));
    if (isWanted && !keys.includes(key)) this.keys.value = [key, ...keys.slice(1)];
  }

  give(key: string, local: number): void {
    const keys = this.keys.peek().map((each) => (each === key ? null : each));
    keys[local] = key;
    this.keys.value = keys;
    this.settle(key);
  }

  /** The last player takes the place of the one who goes. */
  remove(local: number): void {
    const keys = [...this.keys.peek()];
    this.settle(keys[local]);
    keys[local] = keys[keys.length - 1];
    this.keys.value = keys.slice(0, -1);
  }

  private settle(key: string | null): void {
    if (key && this.holdingA.includes(key)) this.settling.add(key);
  }

  private read(pads: readonly Gamepad[]): void {
    const keys = pads.map(keyOf);
    if (keys.join() !== this.connected.peek().join()) this.connected.value = keys;
    this.holdingA = pads.filter(({ buttons }) => buttons[BUTTON_A]?.pressed).map(keyOf);
    for (const key of this.settling) if (!this.holdingA.includes(key)) this.settling.delete(key);
  }
}
