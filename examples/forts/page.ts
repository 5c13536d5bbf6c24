import { type Member, openRoom } from 'coldsnap/net';
import { colourOf, isHeld, takePress } from '../keys.ts';
import game, { Cannon, characterOf, HEIGHT, POINTS_TO_WIN, WIDTH } from './forts.ts';

const find = (id: string) => document.getElementById(id) as HTMLElement;
const pen = (find('field') as HTMLCanvasElement).getContext('2d') as CanvasRenderingContext2D;
const CELL = pen.canvas.width / WIDTH;
/** For each player at this keyboard: up, left, down, right, throw, wall and cannon. */
const KEYS = [
  'KeyW KeyA KeyS KeyD KeyF KeyG KeyH',
  'ArrowUp ArrowLeft ArrowDown ArrowRight Comma Period Slash',
].map((codes) => codes.split(' '));

const room = await openRoom({
  game,
  lobby: true,
  input(_tick, local) {
    const [up, left, down, right, throws] = KEYS[local];
    return { x: isHeld(right) - isHeld(left), y: isHeld(down) - isHeld(up), throws: takePress(throws) };
  },
}).catch((error) => {
  find('status').textContent = error.message;
  throw error;
});

addEventListener('keydown', ({ code, repeat }) => {
  for (const [local, seat] of room.match?.seats.entries() ?? []) {
    const hero = room.match?.predicted.state.heroes.get(seat ?? -1);
    const [wall, cannon] = KEYS[local].slice(5);
    if (!hero || repeat) continue;
    if (code === wall || code === cannon)
      room.act('build', { ...hero.target, isCannon: code === cannon }, local);
    if (code === 'KeyP' && local === 0) room.act('pause');
  }
});

let splashes: { x: number; y: number; atMs: number }[] = [];
let result = '';
room.on('matchStart', () => (result = ''));
room.on('effect', (effect) => {
  if (effect.kind === 'win') result = `${effect.name} wins!`;
  else splashes = [...splashes.slice(-20), { ...effect, atMs: performance.now() }];
});

const create = <Tag extends 'li' | 'button'>(tag: Tag, fields: Partial<HTMLElementTagNameMap[Tag]>) =>
  Object.assign(document.createElement(tag), fields);

function rowOf({ name, data, seat, isMe, local, present }: Member): HTMLElement {
  const [character, ready] = [characterOf(data), Object(data).ready === true];
  const change = (changes: object) => () => room.setData({ character, ready, ...changes }, local);
  const row = create('li', {});
  row.style.borderColor = seat === null ? 'transparent' : colourOf(seat);
  const other = character === 'fox' ? 'bear' : 'fox';
  row.append(
    `${name}${!present ? ' (away)' : seat === null ? ' (watching)' : isMe ? ' (you)' : ''}`,
    create('button', { textContent: character, disabled: !isMe, onclick: change({ character: other }) }),
    create('button', {
      textContent: ready ? 'Ready' : 'Not ready',
      disabled: !isMe,
      onclick: change({ ready: !ready }),
    }),
  );
  return row;
}

function showRoom(): void {
  const { phase, members, isCoordinator, localPlayers } = room;
  for (const { isMe, name, seat, local } of members)
    if (isMe && seat !== null && local < localPlayers && name !== `Player ${seat + 1}`)
      room.rename(`Player ${seat + 1}`, local);
  document.body.className = `${phase} ${isCoordinator ? 'host' : 'guest'}`;
  find('members').replaceChildren(...members.map(rowOf));
  find('second').textContent = localPlayers === 1 ? 'Add a player' : 'Remove a player';
  find('status').textContent = phase === 'closed' ? `The room closed: ${room.closeReason}` : '';
}
room.on('change', showRoom);
showRoom();
find('second').onclick = () => (room.localPlayers = 3 - room.localPlayers);
find('start').onclick = find('rematch').onclick = () => room.start(null);
find('back').onclick = () => room.returnToLobby();

function paint(colour: string, { x, y }: { x: number; y: number }, size: number, roundness = 0.5): void {
  const side = size * CELL;
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect((x + 0.5) * CELL - side / 2, (y + 0.5) * CELL - side / 2, side, side, side * roundness);
  pen.fill();
}

function write(text: string, x: number, y: number, size: number, colour = 'white'): void {
  Object.assign(pen, { fillStyle: colour, font: `${size}px system-ui`, textAlign: 'center' });
  pen.fillText(text, (x + 0.5) * CELL, Math.max(size, (y + 0.5) * CELL));
}

requestAnimationFrame(function draw() {
  requestAnimationFrame(draw);
  const { match } = room;
  if (!match) return;
  const { heroes, walls, balls, pausedBy } = match.predicted.state;
  pen.reset();
  for (const wall of walls) {
    paint(colourOf(wall.seat), wall, 0.55 + 0.13 * wall.health, 0.15);
    const muzzle = { x: wall.x + wall.facing.x / 5, y: wall.y + wall.facing.y / 5 };
    if (wall instanceof Cannon) paint('#141b33', muzzle, 0.36);
  }
  for (const [seat, hero] of heroes) {
    pen.globalAlpha = hero.isAway ? 0.35 : 1;
    if (match.seats.includes(seat)) paint('#fff2', hero.target, 0.94, 0.15);
    paint(colourOf(seat), hero, 0.8);
    write(hero.player.character, hero.x, hero.y + 0.1, 14, '#141b33');
    write(
      `${hero.player.name}: ${hero.points}/${POINTS_TO_WIN} hits, ${hero.snow} snow`,
      hero.x,
      hero.y - 0.55,
      12,
    );
  }
  pen.globalAlpha = 1;
  for (const ball of balls) paint('white', ball, 0.25);
  for (const splash of splashes) {
    const age = (performance.now() - splash.atMs) / 300;
    if (age < 1) paint(`rgb(255 255 255 / ${1 - age})`, splash, 0.3 + age);
  }
  // A latecomer hears no effect from before its time, so the confirmed state has the last word.
  const winner = match.confirmed.state.winner;
  const banner = winner
    ? result || `${winner.player.name} won`
    : pausedBy === null
      ? ''
      : `Paused by ${pausedBy}`;
  write(banner, (WIDTH - 1) / 2, HEIGHT / 2, 44);
});

// For a look from the browser's console.
Object.assign(window, { room });
