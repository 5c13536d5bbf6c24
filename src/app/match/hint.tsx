import type { Action } from '../input/bindings.ts';
import type { Controls } from '../input/controls.ts';
import type { Lesson } from '../settings/settings.ts';

const MENU_BUTTONS = { keyboard: 'Esc', gamepad: 'Start', touch: 'Menu' };

function Keys({ labels, words }: { labels: string[]; words: string }) {
  return (
    <span>
      {labels.map((label) => (
        <kbd key={label}>{label}</kbd>
      ))}{' '}
      {words}
    </span>
  );
}

function partsOf(lesson: Lesson, controls: Pick<Controls, 'device' | 'label'>) {
  const say = (words: string, ...actions: Action[]) => (
    <Keys words={words} labels={actions.map((action) => controls.label(action))} />
  );
  const headline = (words: string) => <b>{words}</b>;
  const { device } = controls;
  if (lesson === 'thaw')
    return [headline('A teammate is frozen!'), say('Stand beside their ice for 3 seconds to thaw them.')];
  if (lesson === 'slide') return [say('Hold to belly slide. It is fastest downhill.', 'slide')];
  if (lesson === 'menu')
    return [
      say('scores', 'scores'),
      <Keys key="menu" labels={[MENU_BUTTONS[device]]} words="menu and settings" />,
    ];
  if (lesson === 'attack') {
    const attacks = [say('frost beam', 'beam'), say('snowball', 'snowball'), say('up close', 'tag')];
    return [headline('Freeze the whole other team!'), ...attacks];
  }
  if (device === 'touch') return [say('Left thumb moves'), say('Right thumb looks')];
  if (device === 'gamepad') return [say('Left stick moves'), say('Right stick looks'), say('jump', 'jump')];
  return [
    say('move', 'forward', 'left', 'back', 'right'),
    say('jump', 'jump'),
    say('or the mouse to look', 'lookUp', 'lookLeft', 'lookDown', 'lookRight'),
  ];
}

/** A lesson, in the buttons of the device in use as they are bound now. */
export function Hint({ lesson, controls }: { lesson: Lesson; controls: Pick<Controls, 'device' | 'label'> }) {
  return (
    <div class="hint bar" role="status">
      {partsOf(lesson, controls)}
    </div>
  );
}
