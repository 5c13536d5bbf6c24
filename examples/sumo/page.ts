import { createPeerJsTransport, createRoom, createRoomCode, joinRoom, parseRoomCode } from 'coldsnap/net';
import { BODY_RADIUS, DASH, RING_RADIUS, sumo } from './sumo.ts';

const random = () => crypto.getRandomValues(new Uint32Array(1))[0] / 0x1_0000_0000;
const invitation = parseRoomCode(location.href);
const code = invitation ?? createRoomCode(random);
history.replaceState(null, '', `?room=${code}`);

const keys = new Set<string>();
addEventListener('keydown', (event) => keys.add(event.code));
addEventListener('keyup', (event) => keys.delete(event.code));
const axis = (plus: string, minus: string) => Number(keys.has(plus)) - Number(keys.has(minus));

const transport = await createPeerJsTransport({
  code,
  signalling: `${location.origin}/signal`,
  iceServers: [],
});
const room = (invitation ? joinRoom : createRoom)(transport, {
  version: 'sumo 1',
  name: 'Wrestler',
  now: () => performance.now(),
  random,
  loadGame: () => sumo,
  readCommand: (command) =>
    command.set([axis('KeyD', 'KeyA'), axis('KeyS', 'KeyW'), keys.has('Space') ? DASH : 0]),
});
room.on('joined', () => room.start(null));
// A hidden tab slows this timer down, and rejoins when it is shown. A Worker's timer would keep up.
setInterval(() => room.update(), 8);

const pen = document.querySelector('canvas')?.getContext('2d') as CanvasRenderingContext2D;
function disc(x: number, y: number, radius: number, colour: string, label: string): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(250 + x / 200, 250 + y / 200, radius / 200, 0, 2 * Math.PI);
  pen.fill();
  pen.strokeText(label, 247 + x / 200, 253 + y / 200);
}

requestAnimationFrame(function draw() {
  pen.clearRect(0, 0, 500, 500);
  disc(0, 0, RING_RADIUS, 'wheat', room.match ? '' : (room.closeReason ?? room.phase));
  for (const [seat, { x, y, falls, playing }] of room.match?.predicted.wrestlers().entries() ?? []) {
    if (playing) disc(x, y, BODY_RADIUS, seat === room.match?.seat ? 'tomato' : 'skyblue', String(falls));
  }
  requestAnimationFrame(draw);
});
