import { Table } from '../evening/table.tsx';
import type { Stay } from '../play/stay.ts';
import { NameField } from '../settings/name-field.tsx';
import { Button } from '../ui/button.tsx';
import { ChatBox } from './chat-box.tsx';
import { InvitePanel } from './invite.tsx';
import { MatchOptions } from './options.tsx';
import { Roster } from './roster.tsx';

/** The name that the room knows the player by. */
export function RoomName({ stay }: { stay: Stay }) {
  return (
    <NameField
      settings={stay.settings}
      name={stay.facts.me?.name}
      onRename={(name) => stay.room.rename(name)}
    />
  );
}

export function Lobby({ stay, onSettings }: { stay: Stay; onSettings(): void }) {
  const { room, invitation, facts } = stay;
  return (
    <div class="screen lobby">
      <div class={invitation ? 'board' : 'board solo'}>
        {invitation && <InvitePanel invitation={invitation} />}
        <Roster stay={stay}>{!invitation && <Table stay={stay} />}</Roster>
        <MatchOptions stay={stay} />
        {invitation && (
          <section class="panel talk">
            <RoomName stay={stay} />
            <Table stay={stay} />
            <ChatBox chat={stay.chat} />
          </section>
        )}
        <footer class="row">
          <Button onClick={() => room.leave()}>Leave</Button>
          <Button onClick={onSettings}>Settings</Button>
          <span class="grow" />
          {facts.isHost ? (
            <Button look="primary big" autofocus onClick={() => stay.start()}>
              Start match
            </Button>
          ) : (
            <p class="bar waiting">Waiting for the host to start…</p>
          )}
        </footer>
      </div>
    </div>
  );
}
