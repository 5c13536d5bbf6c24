import { expect, test } from 'vitest';
import { tinyLab } from '../support.ts';

test("every member sees another's progress, latecomers too, until it is withdrawn or the page reloads", () => {
  const lab = tinyLab();
  const [host, guest] = lab.gather(2);
  const { id } = guest.room.me;
  const seenAfter = (share, pages) => {
    guest.room.reportProgress(share);
    lab.clock.run(3000);
    return pages.map(({ room }) => room.progressOf(id));
  };
  expect(host.room.progressOf(id)).toBeNull();
  expect(seenAfter(0.999, [host, guest])).toEqual([0.99, 0.99]);
  expect(seenAfter(0.999, [lab.open()])).toEqual([0.99]);
  expect(seenAfter(null, [host, guest])).toEqual([null, null]);
  expect(seenAfter(0, [host])).toEqual([0]);
  guest.transport.unload();
  lab.reopen(guest);
  lab.clock.run(5000);
  expect(host.room.progressOf(id)).toBeNull();
  for (const share of [-1, 2, Number.NaN]) expect(() => host.room.reportProgress(share)).toThrow('0 to 1');
});
