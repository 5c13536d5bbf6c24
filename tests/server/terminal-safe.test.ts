import { expect, test } from 'vitest';
import { terminalSafe } from '../../src/server/terminal-safe.ts';

test('terminal controls are spelled out, other text is kept, and JSON stays JSON', () => {
  const name = 'Ünï 🐧\u001b[2J\n\u009b\u202e';
  expect(terminalSafe(name)).toBe('Ünï 🐧\\u001b[2J\\u000a\\u009b\\u202e');
  expect(JSON.parse(terminalSafe(JSON.stringify({ name })))).toEqual({ name });
});
