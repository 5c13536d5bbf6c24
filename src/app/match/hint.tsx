import { modeOf } from '../../sim/modes/index.ts';
import type { Rules } from '../../sim/rules.ts';
import type { Action } from '../input/bindings.ts';
import type { Controls } from '../input/controls.ts';
import { Key, type Labels, thumbsOf } from '../input/key.tsx';
import type { Lesson } from '../settings/settings.ts';

interface HintProps {
  lesson: Lesson;
  controls: Labels;
  rules: Rules;
}

function partsOf({ lesson, controls, rules }: HintProps) {
  const say = (words: string, ...actions: Action[]) => (
    <span>
      {actions.map((action) => (
        <Key key={action} {...{ controls, action }} />
      ))}{' '}
      {words}
    </span>
  );
  const headline = (words: string) => <b>{words}</b>;
  const { device } = controls;
  if (lesson === 'thaw')
    return [headline('A teammate is frozen!'), say('Stand beside their ice to thaw them.')];
  if (lesson === 'slide') return [say('Hold to belly slide. It is fastest downhill.', 'slide')];
  if (lesson === 'menu' && device === 'touch')
    return [say('scores', 'scores'), say('ping, or swipe to emote', 'ping')];
  if (lesson === 'menu')
    return [
      say('scores', 'scores'),
      <span key="menu">
        <kbd>{device === 'gamepad' ? 'Start' : 'Esc'}</kbd>{' '}
        {device === 'gamepad' ? 'menu and settings' : 'menu, and aim help for a trackpad'}
      </span>,
    ];
  if (lesson === 'attack') {
    if (controls.aimOptions.autoFires) {
      return [
        rules.beamAllowed === 1 && say('Aim at an enemy: the beam fires by itself.'),
        say('Get close to tag.'),
        rules.snowballAllowed === 1 && say('snowball', 'snowball'),
      ];
    }
    return [
      rules.beamAllowed === 1 && say('frost beam', 'beam'),
      rules.snowballAllowed === 1 && say('snowball', 'snowball'),
      say('up close', 'tag'),
    ];
  }
  const { move, look } = thumbsOf(controls);
  if (device === 'touch') return [say(`Your ${move} thumb moves`), say(`Your ${look} thumb looks`)];
  if (device === 'gamepad') return [say('Left stick moves'), say('Right stick looks'), say('jump', 'jump')];
  return [
    say('move', 'forward', 'left', 'back', 'right'),
    say('jump', 'jump'),
    say('or the mouse to look', 'lookUp', 'lookLeft', 'lookDown', 'lookRight'),
  ];
}

/** A lesson, in the buttons of the device in use as they are bound now. */
export function Hint(props: HintProps) {
  return (
    <div class="hint bar" role="status">
      {partsOf(props)}
    </div>
  );
}

/** What this match's mode is about. */
export function Briefing({ rules }: { rules: Rules }) {
  const { title, summary } = modeOf(rules);
  return (
    <div class="hint briefing bar" role="status">
      <b>{title}</b>
      {summary}
    </div>
  );
}

export function MousePrompt({ controls: { device, mouse } }: { controls: Controls }) {
  if (device !== 'keyboard' || mouse.hasLock.value) return null;
  return <p class="capture bar">{mouse.isRefused.value ? 'Drag' : 'Click'} to aim with the mouse</p>;
}
