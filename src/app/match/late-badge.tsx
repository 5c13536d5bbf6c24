import type { RoomModel } from '../play/room-model.ts';

/** A quiet sign that someone's commands are not arriving in time. It usually passes, so it makes no news. */
export function LateBadge({ model }: { model: RoomModel }) {
  const late = model.facts.members.filter((member) => member.late && member.seat !== null);
  if (late.length === 0) return null;
  const names = late.map(({ id, name }) => <bdi key={id}>{name}</bdi>);
  return (
    <p class="late bar">
      <svg viewBox="0 0 14 12" role="img" aria-label="Weak connection">
        <path d="M0 8h4v4H0z" />
        <path d="M5 4h4v8H5zM10 0h4v12h-4z" opacity="0.35" />
      </svg>
      {late.some(({ isMe }) => isMe) ? 'Your connection' : names}
    </p>
  );
}
