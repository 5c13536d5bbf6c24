import { expect, it, vi } from 'vitest';
import { Backdrop } from '../../src/app/backdrop.ts';

it('builds its arena only once a request that it gave way to has settled, even by failing', async () => {
  const view = { settings: { reducedMotion: true }, setLevel: vi.fn(() => new Promise(() => {})) };
  const backdrop = new Backdrop(view, 'rink');
  const drawFrame = () => {
    backdrop.draw(16, 0);
    return new Promise((resolve) => setTimeout(resolve));
  };
  let fail;
  backdrop.isShowing = true;
  const request = backdrop.giveWayTo(
    new Promise((_, reject) => {
      fail = reject;
    }),
  );
  await drawFrame();
  expect([view.setLevel.mock.calls.length, backdrop.isLoading]).toEqual([0, true]);
  fail(new Error('no answer'));
  await expect(request).rejects.toThrow('no answer');
  await drawFrame();
  await vi.waitFor(() => expect(view.setLevel).toHaveBeenCalledOnce(), 10_000);
});
