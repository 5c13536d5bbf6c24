// @vitest-environment happy-dom
import { signal } from '@preact/signals';
import { act } from 'preact/test-utils';
import { beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { InvitePanel } from '../../../src/app/lobby/invite.tsx';
import { keepAwake } from '../../../src/app/play/keep-awake.ts';
import { reasonToWait } from '../../../src/app/play/problems.ts';
import { freshBrowser, INVITATION, show } from '../support.ts';

beforeEach(freshBrowser);

function giveNavigator(name, value) {
  Object.defineProperty(navigator, name, { value, configurable: true });
  onTestFinished(() => void delete navigator[name]);
}

it.each([
  ['link', 'open', 'not-found', 'Waiting for the room'],
  ['code', 'open', 'not-found', 'No room has that code yet'],
  ['link', 'open', 'no-answer', 'The room is not answering'],
  ['link', 'full', 'signalling-unreachable', 'The room server is full'],
  ['create', 'unreachable', 'signalling-unreachable', 'The room server cannot be reached'],
  ['create', undefined, 'no-answer', 'The room server is slow to answer'],
  ['link', 'open', 'relay-needed', undefined],
  ['link', 'open', 'never-opened', undefined],
  ['create', 'open', 'rate-limited', undefined],
])('by %s, with signalling %s, the wait on %s is: %s', (way, signalling, failure, title) => {
  expect(reasonToWait(failure, signalling, way === 'link')?.title).toBe(title);
});

it('says in the lobby when the link does not work, until it does again', () => {
  const signalling = signal('unreachable');
  const panel = show(InvitePanel, { invitation: { ...INVITATION, signalling } });
  expect(panel.text()).toContain('nobody new can join');
  act(() => void Object.assign(signalling, { value: 'open' }));
  expect(panel.text()).not.toContain('nobody new can join');
});

it('offers the share sheet only where there is one', () => {
  expect(show(InvitePanel, { invitation: INVITATION }).find('Share')).toBeUndefined();
  const share = vi.fn(() => Promise.reject(new DOMException('Closed', 'AbortError')));
  giveNavigator('share', share);
  show(InvitePanel, { invitation: INVITATION }).click('Share');
  expect(share).toHaveBeenCalledWith(expect.objectContaining({ url: INVITATION.link.value }));
});

it('asks to stay awake again whenever the page comes back, and lets go at the end', async () => {
  const release = vi.fn();
  const request = vi.fn(async () => ({ release }));
  giveNavigator('wakeLock', { request });
  const model = new AbortController();
  keepAwake(model.signal);
  document.dispatchEvent(new Event('visibilitychange'));
  model.abort();
  document.dispatchEvent(new Event('visibilitychange'));
  await vi.waitFor(() => expect([request.mock.calls.length, release.mock.calls.length]).toEqual([2, 2]));
});
