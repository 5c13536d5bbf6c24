import { download, element, everyFrame } from '../dom.ts';
import type { AnySimulation } from '../net/game.ts';
import type { DesyncReport, Impairment, Room } from '../net/types.ts';
import { recordRoom } from '../replay/generic/index.ts';
import { button, slider } from './dom.ts';
import { mount } from './mount.ts';
import { RoomPanel } from './room-panel.ts';

export interface Overlay {
  /** Removes it, stops recording, and takes away the lag and loss that it added. */
  close(): void;
}

/** Lays a panel over the page: the room's ticks and links, added lag and loss, and its replay and desync report. */
export function showOverlay<S extends AnySimulation>(room: Room<S>): Overlay {
  const panel = new RoomPanel(room);
  const recording = recordRoom(room);
  const { impairment } = room;
  let report: DesyncReport<S> | undefined;
  let hasPlayed = false;
  const stopListening = room.on('desync', (found) => {
    report ??= found;
  });
  const impair = (key: keyof Impairment) => (value: number) => {
    room.impairment = { ...room.impairment, [key]: value };
  };
  const sliders = element(
    'div',
    'stack',
    ...RoomPanel.SLIDERS.map(([key, label, scale]) => slider(label, scale, impairment[key], impair(key))),
  );
  const alone = element('p', '', 'Nobody else is here, so nothing is guessed or rolled back.');
  const saveReplay = button('Save replay', () => download('match.coldsnap', recording.toBytes()));
  const saveReport = button('Save desync report', () => download('desync.json', JSON.stringify(report)));
  const body = element(
    'div',
    'stack',
    panel.element,
    sliders,
    alone,
    element('div', 'row', saveReplay, saveReport),
  );
  const tool = element('details', 'tool overlay', element('summary', '', 'Netcode'), body);
  tool.open = true;
  const host = mount(tool, document.body);

  const draw = (elapsedMs: number) => {
    hasPlayed ||= room.match !== null;
    sliders.hidden = room.members.every(({ isMe }) => isMe);
    alone.hidden = !sliders.hidden;
    saveReplay.hidden = !hasPlayed;
    saveReport.hidden = !report;
    if (tool.open) panel.draw(elapsedMs);
  };
  const stopDrawing = everyFrame(draw);
  draw(0);
  return {
    close() {
      stopDrawing();
      stopListening();
      recording.stop();
      panel.close();
      host.remove();
      room.impairment = impairment;
    },
  };
}
