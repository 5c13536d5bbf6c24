/** Outlines on a 24-unit grid. */
const ICONS = {
  flake: 'M12 3v18M4.2 7.5l15.6 9M4.2 16.5l15.6-9M9.5 4 12 6.5 14.5 4M9.5 20l2.5-2.5 2.5 2.5',
  heart: 'M12 20C5 15 3 12 3 9a4.5 4.5 0 0 1 9-1 4.5 4.5 0 0 1 9 1c0 3-2 6-9 11z',
  fish: 'M3 12c3-7 10-7 14 0l4-4v8l-4-4c-4 7-11 7-14 0zM8 11h.1',
  bolt: 'M13 3 5 14h6l-1 7 9-12h-6z',
  target: 'M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM12 10a2 2 0 1 0 0 4 2 2 0 0 0 0-4z',
  mug: 'M4 10h12v6a4 4 0 0 1-4 4H8a4 4 0 0 1-4-4zM16 11c6-1 6 6 0 5M8 4v2M12 4v2',
  drop: 'M12 3c4 6 6 8 6 12a6 6 0 0 1-12 0c0-4 2-6 6-12z',
  spring: 'm6 10 6-6 6 6M6 19l6-6 6 6',
  cube: 'm12 3 8 4v10l-8 4-8-4V7zM4 7l8 4 8-4M12 11v10',
  star: 'm12 3 2.7 6 6.3.7-4.7 4.3 1.3 6.5-5.6-3.3-5.6 3.3L7.7 14 3 9.7 9.3 9z',
};
export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="outline" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}
