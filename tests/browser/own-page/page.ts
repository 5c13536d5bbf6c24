import { defineGame, openRoom } from '../../../src/api/net.ts';

const game = defineGame({
  commandFields: [{ name: 'pedal', kind: 'axis', bits: 2 }],
  init: () => ({ steps: 0 }),
  step(state) {
    state.steps++;
  },
});

const iceServers = [];
window.RTCPeerConnection = class extends RTCPeerConnection {
  constructor(config) {
    super(config);
    iceServers.push(config.iceServers);
  }
};

await WebAssembly.compile(Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0));
const options = JSON.parse(new URLSearchParams(location.search).get('options') ?? '{}');
Object.assign(window, { iceServers, room: await openRoom({ game, input: () => ({}), ...options }) });
