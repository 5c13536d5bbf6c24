import type { RoomModel } from '../play/room-model.ts';
import { rowIdOf } from './standings.ts';

/** The room's table, once it has played a match. */
export function Table({ model }: { model: RoomModel }) {
  const { matches, table } = model.choices.series;
  if (table.length === 0) return null;
  return (
    <div class="standings">
      <table aria-label="Tonight's table">
        <thead>
          <tr>
            <th>
              After {matches} {matches === 1 ? 'match' : 'matches'}
            </th>
            <th>Won</th>
            <th>Froze</th>
            <th>Thawed</th>
          </tr>
        </thead>
        <tbody>
          {table.map(({ id, name, played, won, freezes, thaws }) => {
            const member = model.facts.members.find((each) => rowIdOf(each) === id);
            return (
              <tr key={id} class={member?.isMe ? 'me' : member?.present ? '' : 'muted'}>
                <td>
                  <bdi>{member?.name ?? name}</bdi>
                </td>
                <td>
                  <b>{won}</b>
                  <small>/{played}</small>
                </td>
                <td>{freezes}</td>
                <td>{thaws}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
