import { startingTeam } from '../../sim/seats.ts';
import { outfitOf } from '../../view/outfits.ts';
import type { RoomModel } from '../play/room-model.ts';
import { Table } from '../results/table.tsx';
import { NameField } from '../settings/name-field.tsx';
import { Button } from '../ui/button.tsx';
import { ChatBox, ChatNews } from './chat-box.tsx';
import { Face } from './face.tsx';
import { InvitePanel } from './invite.tsx';
import { MatchOptions } from './options.tsx';
import { OutfitChoices } from './outfit-choices.tsx';
import { Roster } from './roster.tsx';

/** The name that the room knows the player by. */
export function RoomName({ model }: { model: RoomModel }) {
  return (
    <NameField
      settings={model.settings}
      name={model.facts.me?.name}
      onRename={(name) => model.rename(name)}
    />
  );
}

function You({ model }: { model: RoomModel }) {
  const { settings, facts, invitation } = model;
  const { hat, scarf } = settings.current;
  return (
    <div class="row you">
      <Face outfit={outfitOf(hat, scarf)} team={startingTeam(facts.me?.seat ?? 0)} />
      {(invitation || facts.members.length > 1) && <RoomName model={model} />}
      <OutfitChoices {...{ hat, scarf }} onChange={(changes) => settings.change(changes)} />
    </div>
  );
}

export function Lobby({ model, onSettings }: { model: RoomModel; onSettings(): void }) {
  const { room, invitation, facts } = model;
  return (
    <div class="screen lobby">
      <div class={invitation ? 'board' : 'board solo'}>
        {invitation && <InvitePanel invitation={invitation} />}
        <Roster model={model}>
          <You model={model} />
          {!invitation && <Table model={model} />}
        </Roster>
        <MatchOptions model={model} />
        {invitation && (
          <section class="panel talk">
            <Table model={model} />
            <ChatBox chat={model.chat} isOff={!model.choices.isChatOn} />
          </section>
        )}
        <footer class="row">
          {invitation && <ChatNews chat={model.chat} />}
          <Button onClick={() => room.leave()}>Leave</Button>
          <Button onClick={onSettings}>Settings</Button>
          <span class="grow" />
          {facts.isHost ? (
            <Button look="primary big" autofocus onClick={() => model.start()}>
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
