// @vitest-environment happy-dom
import { beforeEach, expect, it } from 'vitest';
import { RoomModel } from '../../../src/app/play/room-model.ts';
import { keepNotes } from '../../../src/app/play/seat-notes.ts';
import { arenaChoice } from '../../../src/app/play/setup.ts';
import { freshBrowser, INVITATION, openRoom, settingsFor, showNotices } from '../support.ts';

beforeEach(freshBrowser);

it.each(['series', 'evening'])(
  'gives a room that opens again its choices, with a table stored as `%s`',
  (key) => {
    const { lab, settle } = openRoom();
    const choices = {
      level: arenaChoice('floes'),
      rules: {},
      [key]: { matches: 3, table: [], ballot: null },
    };
    const seat = { kept: { wasInMatch: true, notes: { mutedIds: ['x'], choices } } };
    const model = new RoomModel(lab.open({ name: 'Ana' }).room, settingsFor(), INVITATION);
    keepNotes(model, seat);
    settle(2000);
    expect(showNotices().text()).toContain('match going, so it has ended');
    expect(seat.notes()).toMatchObject({
      mutedIds: ['x'],
      choices: { level: { name: 'floes' }, series: { matches: 3 } },
    });
  },
);
