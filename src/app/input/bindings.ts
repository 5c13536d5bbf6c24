export type Device = 'keyboard' | 'gamepad' | 'touch';

/** Each action's name and its default input: a key's physical position (`KeyboardEvent.code`) or `MouseN`. */
export const ACTIONS = {
  forward: ['Forward', 'KeyW'],
  left: ['Left', 'KeyA'],
  back: ['Back', 'KeyS'],
  right: ['Right', 'KeyD'],
  jump: ['Jump', 'Space'],
  slide: ['Belly slide', 'ShiftLeft'],
  beam: ['Frost beam', 'Mouse0'],
  snowball: ['Snowball', 'Mouse2'],
  tag: ['Tag', 'KeyE'],
  ping: ['Ping', 'KeyC'],
  wave: ['Wave', 'Digit1'],
  dance: ['Dance', 'Digit2'],
  laugh: ['Laugh', 'Digit3'],
  bow: ['Bow', 'Digit4'],
  respawn: ['Respawn', 'KeyK'],
  shoulder: ['Swap shoulder', 'KeyQ'],
  firstPerson: ['First person', 'KeyV'],
  scores: ['Scores', 'Tab'],
  chat: ['Chat', 'Enter'],
  diagnostics: ['Diagnostics', 'F3'],
  lookLeft: ['Look left', 'ArrowLeft'],
  lookRight: ['Look right', 'ArrowRight'],
  lookUp: ['Look up', 'ArrowUp'],
  lookDown: ['Look down', 'ArrowDown'],
} as const;

export type Action = keyof typeof ACTIONS;
export type Bindings = Readonly<Record<Action, string>>;
export const ACTION_NAMES = Object.keys(ACTIONS) as Action[];
export const DEFAULT_BINDINGS = Object.fromEntries(
  ACTION_NAMES.map((name) => [name, ACTIONS[name][1]]),
) as Bindings;

/** Escape pauses, and the rest would turn other keys into browser shortcuts: Ctrl+W closes the tab. */
const RESERVED = /^(Escape|Control|Meta|OS|Alt|Unidentified)/;

export function isBindable(code: unknown): code is string {
  return typeof code === 'string' && /^[A-Z][A-Za-z0-9]{1,23}$/.test(code) && !RESERVED.test(code);
}

export function actionOf(bindings: Bindings, code: string): Action | undefined {
  return ACTION_NAMES.find((action) => bindings[action] === code);
}

/** An action that had this input takes the one given up, so that none is left without. */
export function rebind(bindings: Bindings, action: Action, code: string): Bindings {
  const displaced = actionOf(bindings, code);
  return { ...bindings, ...(displaced && { [displaced]: bindings[action] }), [action]: code };
}

/** The defaults, with each usable stored binding applied. */
export function parseBindings(stored: unknown): Bindings {
  return ACTION_NAMES.reduce((bindings, action) => {
    const code = (stored as Partial<Record<Action, unknown>> | null | undefined)?.[action];
    return isBindable(code) ? rebind(bindings, action, code) : bindings;
  }, DEFAULT_BINDINGS);
}
