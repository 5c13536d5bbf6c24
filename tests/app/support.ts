// Screens on a simulated DOM, over real rooms on the lab's network.
import { signal } from '@preact/signals';
import { h, render } from 'preact';
import { act } from 'preact/test-utils';
import { onTestFinished, vi } from 'vitest';
import { RoomModel } from '../../src/app/play/room-model.ts';
import { SettingsStore } from '../../src/app/settings/store.ts';
import { Notices } from '../../src/app/ui/notices.tsx';
import { tinyLab } from '../net/support.ts';

export const INVITATION = {
  code: 'K7M2QX',
  links: ['http://localhost/?room=K7M2QX'],
  link: signal('http://localhost/?room=K7M2QX'),
  signalling: signal('open'),
};

export function memoryStorage(entries = new Map()) {
  return {
    entries,
    getItem: (key) => entries.get(key) ?? null,
    setItem: (key, text) => entries.set(key, text),
    removeItem: (key) => entries.delete(key),
  };
}

/** Gives the test storage and timers of its own. Its notices have run out by the next test. */
export function freshBrowser() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date'] });
  vi.stubGlobal('localStorage', memoryStorage());
  vi.stubGlobal('sessionStorage', memoryStorage());
  onTestFinished(() => {
    vi.runOnlyPendingTimers();
    vi.useRealTimers();
    vi.unstubAllGlobals();
  });
}

export const settingsFor = (name = 'Pebble') => new SettingsStore({ name, reducedMotion: false });

/** A lobby of these people, of whom the first is its host. */
export function openRoom(...names) {
  const lab = tinyLab({ link: { lossPercent: 0 } });
  const settle = (ms = 600) => act(() => lab.clock.run(ms));
  const join = (name, options = {}, fields = {}, suggestedName = name) => {
    const page = lab.open({ name, ...options });
    const settings = settingsFor(suggestedName);
    if (suggestedName !== name) settings.change({ name });
    const model = Object.assign(new RoomModel(page.room, settings, INVITATION), { page }, fields);
    lab.runUntil(() => (page.room.phase === 'connecting' ? `${name} is not in` : null), 40_000);
    settle();
    return model;
  };
  return { lab, settle, join, models: names.map((name) => join(name)) };
}

/** Renders a component until the test ends, and finds its parts by their accessible names. */
export function show(component, props = {}) {
  const host = document.body.appendChild(document.createElement('div'));
  act(() => render(h(component, props), host));
  onTestFinished(() => {
    render(null, host);
    host.remove();
  });
  const nameOf = (element) => element.getAttribute('aria-label') ?? element.textContent;
  const find = (name) =>
    [...host.querySelectorAll('button, input, select')].find((each) => nameOf(each) === name);
  const fire = (name, event) => act(() => void find(name).dispatchEvent(event));
  return {
    host,
    find,
    fire,
    text: () => host.textContent,
    /** `detail` is 2 for the second click of a double click. */
    click: (name, detail = 1) =>
      fire(
        name,
        new PointerEvent('click', { bubbles: true, cancelable: true, detail, pointerType: 'mouse' }),
      ),
    select(name, text) {
      const box = find(name);
      box.selectedIndex = [...box.options].findIndex((option) => option.textContent === text);
      fire(name, new Event('change'));
    },
    type(name, text) {
      find(name).value = text;
      fire(name, new Event('input'));
    },
  };
}

export const showNotices = () => show(Notices);

/** The game's own lines in a chat, oldest first. */
export function newsOf({ chat }) {
  const plain = (words) => [words].flat().map((part) => part.user ?? part);
  return chat.lines.value.map(({ words }) => plain(words).join('')).reverse();
}
