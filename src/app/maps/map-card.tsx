import { useLayoutEffect, useState } from 'preact/hooks';
import { MAX_SEATS } from '../../sim/seats.ts';
import type { Offer } from './catalogue.ts';

export function playersText(players: number): string {
  if (players > MAX_SEATS) return `${MAX_SEATS}+ players`;
  return players > 2 ? `2–${players} players` : '2 players';
}

function LevelShot({ shot }: { shot: Blob | string }) {
  const [url, setUrl] = useState<string>();
  useLayoutEffect(() => {
    if (typeof shot === 'string') return setUrl(shot);
    const made = URL.createObjectURL(shot);
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [shot]);
  return url ? (
    <img src={url} alt="" loading="lazy" draggable={false} onError={() => setUrl(undefined)} />
  ) : null;
}

export function MapCard({
  offer,
  isCurrent,
  onChoose,
}: {
  offer: Offer;
  isCurrent: boolean;
  onChoose(): void;
}) {
  const { name } = offer;
  const { title = name, players, shot } = offer.about.value ?? {};
  return (
    <button
      type="button"
      class="map-card"
      data-map={name}
      aria-current={isCurrent}
      title={title}
      onClick={onChoose}
    >
      <span class="shot">{shot && <LevelShot shot={shot} />}</span>
      <strong dir="auto">{title}</strong>
      <span class="muted">
        <bdi>{title === name ? '' : name}</bdi>
        <span>{players && playersText(players)}</span>
      </span>
    </button>
  );
}
