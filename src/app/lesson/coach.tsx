import type { ComponentChild } from 'preact';
import type { Action } from '../input/bindings.ts';
import { Key, type Labels, thumbsOf } from '../input/key.tsx';
import { type Course, TASKS, type Task } from './course.ts';

interface CoachProps {
  task: Task;
  state: Course['state'];
  controls: Labels;
}

function wordsFor({ task, state, controls }: CoachProps): [headline: string, advice: ComponentChild] {
  const key = (action: Action) => <Key key={action} {...{ controls, action }} />;
  const { autoFires } = controls.aimOptions;
  const thumbs = thumbsOf(controls);
  if (task === 'look') {
    if (state === 'done') return ['There they are!', 'One of your team is frozen, and an enemy is near.'];
    const how = {
      keyboard: 'Move the mouse.',
      gamepad: 'Tilt the right stick.',
      touch: `Drag your ${thumbs.look} thumb.`,
    };
    return ['Look around', how[controls.device]];
  }
  if (task === 'beam') {
    if (state === 'done') return ['A hit!', 'Three beams freeze an enemy.'];
    const how = autoFires
      ? 'Put the crosshair on them, and the beam fires by itself.'
      : ['Put the crosshair on them, and press ', key('beam'), '.'];
    return [state === 'missed' ? 'Missed: aim first' : 'Beam the enemy', how];
  }
  if (task === 'snowball') {
    if (state === 'done') return ['Splat!', 'A snowball is slower, but its splash hurts too.'];
    const how = [`Aim at their feet, and ${autoFires ? 'hold' : 'press'} `, key('snowball'), '.'];
    return [state === 'missed' ? 'Missed: go closer' : 'Throw a snowball', how];
  }
  if (task === 'thaw') {
    if (state === 'done') return ['Thawed!', 'Rescues win rounds. A belly slide into the ice is quicker.'];
    const keys = (['forward', 'left', 'back', 'right'] as const).map(key);
    const move = { keyboard: keys, gamepad: 'the left stick', touch: `your ${thumbs.move} thumb` }[
      controls.device
    ];
    return ['Thaw your teammate', ['Walk up with ', move, ' and stay beside the ice.']];
  }
  if (task === 'tag') {
    if (state === 'done') return ['Frozen solid!', 'Freeze the whole other team to win a round.'];
    const press = controls.device === 'touch' ? ['press ', key('beam'), ' once it shows '] : 'press ';
    const how = autoFires ? 'the beam becomes a tag.' : [press, key('tag'), '.'];
    if (state === 'missed') return ['From the front it only stings', ['Go round to their back, and ', how]];
    return ['Tag the enemy from behind', ['Sneak right up to their back, and ', how]];
  }
  if (state === 'done') return ['Whoosh!', ['Keep ', key('jump'), ' held, and you keep the speed.']];
  const how = ['Run, tap ', key('slide'), ' to dive, then hold ', key('jump'), '.'];
  return [state === 'missed' ? 'Dive first, then jump sooner' : 'Dive-hop for speed', how];
}

/** What to do now, in the buttons of the device in use. */
export function Coach(props: CoachProps) {
  const [headline, advice] = wordsFor(props);
  return (
    <div class={`coach ${props.state}`} role="status">
      <small>
        {TASKS.indexOf(props.task) + 1} of {TASKS.length}
      </small>
      <h2>{headline}</h2>
      <p>{advice}</p>
    </div>
  );
}
