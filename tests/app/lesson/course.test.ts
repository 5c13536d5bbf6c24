import { expect, it } from 'vitest';
import { Course, Seat, TASKS } from '../../../src/app/lesson/course.ts';
import { buildField } from '../../../src/app/lesson/field.ts';
import { Button, FULL_MOVE } from '../../../src/sim/command.ts';
import { turnView } from '../../../src/sim/game/controls.ts';
import { HALF_TURN } from '../../../src/sim/math/angle.ts';
import { seconds, toUnits } from '../../../src/sim/math/fixed.ts';
import { Phase } from '../../../src/sim/world.ts';

const { physics } = buildField();

/** A scripted pupil, who takes 5 s to read each thing that they are told. */
function enrol() {
  const course = new Course(physics);
  const { players } = course.world;
  const hold = (ticks, command = {}, isDone = () => false) => {
    for (let left = ticks; left > 0 && !isDone(); left--) {
      Object.assign(course.command, { forward: 0, right: 0, buttons: 0, yaw: 0 }, command);
      course.advance();
    }
  };
  const gapTo = (seat) => toUnits(players[seat].position.x - players[Seat.Pupil].position.x);
  const run = (ticks, buttons = 0) => hold(ticks, { forward: FULL_MOVE, buttons });
  const read = () => hold(seconds(5));
  const walkUpTo = (seat) => hold(seconds(5), { forward: FULL_MOVE }, () => gapTo(seat) < 50);
  const look = () => {
    read();
    for (const step of [0, 1, 2, 3, 2, 1, 0]) hold(10, { yaw: 2000 * step });
    hold(seconds(2), {}, () => course.task !== 'look');
  };
  const shoot = (buttons) => {
    const { task } = course;
    read();
    hold(2, { buttons });
    hold(seconds(4), {}, () => course.task !== task);
  };
  const thaw = () => {
    read();
    walkUpTo(Seat.Teammate);
    hold(seconds(8), {}, () => course.task !== 'thaw');
  };
  const tag = () => {
    read();
    walkUpTo(Seat.Enemy);
    hold(2, { buttons: Button.Tag });
    hold(seconds(2), {}, () => course.task !== 'tag');
  };
  const runUp = () => {
    read();
    hold(20, { right: FULL_MOVE });
    run(40);
  };
  const acts = { look, thaw, beam: () => shoot(Button.Beam), snowball: () => shoot(Button.Snowball), tag };
  /** Does as told until this task is set. Returns the tasks that came before it. */
  const reach = (wanted) =>
    TASKS.slice(0, TASKS.indexOf(wanted)).map(() => {
      const { task } = course;
      acts[task]();
      return task;
    });
  return { course, hold, run, reach, shoot, tag, runUp };
}

it('is passed in under a minute by doing what it says', () => {
  const { course, run, reach, runUp } = enrol();
  const tasks = [...reach('hop'), course.task];
  runUp();
  run(15, Button.Slide);
  run(seconds(0.2));
  run(seconds(2), Button.Jump);
  expect([...tasks, course.task]).toEqual(['look', 'thaw', 'beam', 'snowball', 'tag', 'hop', undefined]);
  expect(course.world.game.tick).toBeLessThan(seconds(60));
  expect(course.world.game.phase).toBe(Phase.Play);
});

it('takes neither shots nor tags from the front for a tag from behind', () => {
  const { course, hold, reach, tag } = enrol();
  reach('tag');
  hold(seconds(8), { buttons: Button.Beam | Button.Snowball });
  expect([course.task, course.state]).toEqual(['tag', 'asked']);
  turnView(course.world.players[Seat.Enemy], HALF_TURN);
  for (let tries = 0; tries < 6; tries++) tag();
  expect([course.task, course.state]).toEqual(['tag', 'missed']);
});

it('takes neither a plain jump nor a late one for a dive-hop', () => {
  const { course, run, reach, runUp } = enrol();
  reach('hop');
  runUp();
  run(5, Button.Jump);
  run(60);
  run(60, Button.Slide);
  run(5, Button.Jump);
  expect([course.task, course.state]).toEqual(['hop', 'missed']);
});

it('takes no miss for a hit, and no beam for a snowball', () => {
  const { course, hold, reach, shoot } = enrol();
  reach('beam');
  hold(2, { buttons: Button.Beam, yaw: 8000 });
  expect([course.task, course.state]).toEqual(['beam', 'missed']);
  for (let shots = 0; shots < 4; shots++) shoot(Button.Beam);
  expect([course.task, course.state]).toEqual(['snowball', 'asked']);
});
