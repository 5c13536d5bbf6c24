import { expect, it } from 'vitest';
import { Course, Seat } from '../../../src/app/lesson/course.ts';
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
      Object.assign(course.command, { forward: 0, right: 0, buttons: 0 }, command);
      course.advance();
    }
  };
  const gapTo = (seat) => toUnits(players[seat].position.x - players[Seat.Pupil].position.x);
  const run = (ticks, buttons = 0) => hold(ticks, { forward: FULL_MOVE, buttons });
  const read = () => hold(seconds(5));
  const walkUpTo = (seat) => hold(seconds(5), { forward: FULL_MOVE }, () => gapTo(seat) < 50);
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
  return { course, hold, run, thaw, tag, runUp };
}

it('is passed in well under a minute by doing what it says', () => {
  const { course, run, thaw, tag, runUp } = enrol();
  const tasks = [course.task];
  for (const act of [thaw, tag]) {
    act();
    tasks.push(course.task);
  }
  runUp();
  run(15, Button.Slide);
  run(seconds(0.2));
  run(seconds(2), Button.Jump);
  expect([...tasks, course.task]).toEqual(['thaw', 'tag', 'hop', undefined]);
  expect(course.world.game.tick).toBeLessThan(seconds(35));
  expect(course.world.game.phase).toBe(Phase.Play);
});

it('takes neither shots nor tags from the front for a tag from behind', () => {
  const { course, hold, thaw, tag } = enrol();
  thaw();
  hold(seconds(8), { buttons: Button.Beam | Button.Snowball });
  expect([course.task, course.state]).toEqual(['tag', 'asked']);
  turnView(course.world.players[Seat.Enemy], HALF_TURN);
  for (let tries = 0; tries < 6; tries++) tag();
  expect([course.task, course.state]).toEqual(['tag', 'missed']);
});

it('takes neither a plain jump nor a late one for a dive-hop', () => {
  const { course, run, thaw, tag, runUp } = enrol();
  thaw();
  tag();
  runUp();
  run(5, Button.Jump);
  run(60);
  run(60, Button.Slide);
  run(5, Button.Jump);
  expect([course.task, course.state]).toEqual(['hop', 'missed']);
});
