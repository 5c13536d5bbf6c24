import { EventEmitter } from 'node:events';
import { expect, test, vi } from 'vitest';
import { DirectPaths } from '../../../src/net/peerjs/direct-paths.ts';

test('a connection that says twice that it has opened stays open', () => {
  const events = { onOpen: vi.fn(), onFrame() {}, onLost: vi.fn() };
  const paths = new DirectPaths(events);
  const peerConnection = { createDataChannel: () => ({}), addEventListener() {} };
  const connection = Object.assign(new EventEmitter(), { peerConnection, close: vi.fn() });
  paths.add(connection, 0);
  connection.emit('open');
  connection.emit('open');
  expect(paths.current.connection).toBe(connection);
  expect([events.onOpen, events.onLost, connection.close].map(({ mock }) => mock.calls.length)).toEqual([
    1, 0, 0,
  ]);
});
