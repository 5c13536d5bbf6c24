import { startingTeam } from '../../sim/seats.ts';
import { HATS, outfitOf, SCARVES } from '../../view/outfits.ts';
import { Table } from '../evening/table.tsx';
import type { Stay } from '../play/stay.ts';
import { NameField } from '../settings/name-field.tsx';
import { Button } from '../ui/button.tsx';
import { named, Select } from '../ui/fields.tsx';
import { ChatBox, ChatNews } from './chat-box.tsx';
import { Face } from './face.tsx';
import { InvitePanel } from './invite.tsx';
import { MatchOptions } from './options.tsx';
import { Roster } from './roster.tsx';

/** The name that the room knows the player by. */
export function RoomName({ stay }: { stay: Stay }) {
  return (
    <NameField settings={stay.settings} name={stay.facts.me?.name} onRename={(name) => stay.rename(name)} />
  );
}

function You({ stay }: { stay: Stay }) {
  const { settings, facts, invitation } = stay;
  const { hat, scarf } = settings.current;
  return (
    <div class="row you">
      <Face outfit={outfitOf(hat, scarf)} team={startingTeam(facts.me?.seat ?? 0)} />
      {invitation && <RoomName stay={stay} />}
      <div class="outfit-choices">
        <div class="stack">
          <span class="muted">Hat</span>
          <Select
            label="Hat"
            options={named(HATS)}
            value={hat}
            onChange={(hat) => settings.change({ hat })}
          />
        </div>
        <div class="stack">
          <span class="muted">Scarf</span>
          <Select
            label="Scarf"
            options={named(SCARVES)}
            value={scarf}
            onChange={(scarf) => settings.change({ scarf })}
          />
        </div>
      </div>{' '}
    </div>
  );
}

export function Lobby({ stay, onSettings }: { stay: Stay; onSettings(): void }) {
  const { room, invitation, facts } = stay;
  return (
    <div class="screen lobby">
      <div class={invitation ? 'board' : 'board solo'}>
        {invitation && <InvitePanel invitation={invitation} />}
        <Roster stay={stay}>
          <You stay={stay} />
          {!invitation && <Table stay={stay} />}
        </Roster>
        <MatchOptions stay={stay} />
        {invitation && (
          <section class="panel talk">
            <Table stay={stay} />
            <ChatBox chat={stay.chat} isOff={!stay.choices.isChatOn} />
          </section>
        )}
        <footer class="row">
          {invitation && <ChatNews chat={stay.chat} />}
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
