import { expect, test } from 'vitest';
import { Random } from '../../src/lab/random.ts';
import { createRoomCode, parseRoomCode } from '../../src/net/room-code.ts';

test.each([
  'K0Z1AB',
  'k0z1ab',
  ' K0Z 1AB\n',
  'koz-iab',
  'KOZ–lAB',
  'Ｋ０Ｚ１ＡＢ',
  'http://192.168.1.4:8080/?room=K0Z1AB',
  'Join me: https://example.test/game/?x=1&room=koz-1ab#top.',
  'https://example.test/?room=K0Z%201AB',
])('%j is the code K0Z1AB', (typed) => {
  expect(parseRoomCode(typed)).toBe('K0Z1AB');
});

test.each(['', 'K0Z1A', 'K0Z1ABC', 'K0Z1A!', 'UUUUUU', 'https://example.test/', '?room=', 'A'.repeat(1e6)])(
  'input %# holds no code',
  (typed) => {
    expect(parseRoomCode(typed)).toBeNull();
  },
);

test('new codes use 32 characters and read back as themselves', () => {
  const { next } = new Random(1);
  const codes = Array.from({ length: 200 }, () => createRoomCode(next));
  expect(codes.map(parseRoomCode)).toEqual(codes);
  expect(new Set(codes.join('')).size).toBe(32);
});
