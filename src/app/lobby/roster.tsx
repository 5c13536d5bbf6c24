import type { ComponentChildren } from 'preact';
import type { Member } from '../../api/net.ts';
import { MAX_SPECTATORS } from '../../api/net.ts';
import { startingTeam } from '../../sim/seats.ts';
import { outfitOf } from '../../view/outfits.ts';
import { BOT_NAMES, TEAMS } from '../../view/teams.ts';
import { profileOf } from '../play/profile.ts';
import { freeSeatOf, holderOf, seatsOf } from '../play/room-facts.ts';
import type { RoomModel } from '../play/room-model.ts';
import { describeHandicap, NO_HANDICAP } from '../play/rule-choices.ts';
import { Button } from '../ui/button.tsx';
import { notify } from '../ui/notices.tsx';
import { AddPlayer } from './add-player.tsx';
import { Face } from './face.tsx';
import { BotSkillChoice, UsAgainstTheBots } from './fairness.tsx';

const ROUTES = { direct: 'direct', relayed: 'relayed', forwarded: 'through a friend', unknown: '' };

function describe(member: Member, handicap = NO_HANDICAP): string {
  const ping = member.pingMs === null ? '' : `${Math.round(member.pingMs)} ms`;
  const link = member.present ? [ping, ROUTES[member.route]] : ['away'];
  const warmth = handicap !== NO_HANDICAP && describeHandicap(handicap);
  return [
    warmth,
    member.isCoordinator && 'host',
    ...(member.isMe ? [member.local ? `player ${member.local + 1}` : 'you'] : link),
  ]
    .filter(Boolean)
    .join(' · ');
}

function describeMap(share: number): string {
  return share === 0 ? 'needs the map' : share === 1 ? 'reading the map' : `map ${Math.round(100 * share)}%`;
}

function Action({ text, name = text, run }: { text: string; name?: string; run(): void }) {
  return (
    <Button look={text.length === 1 ? 'small icon' : 'small'} aria-label={name} title={name} onClick={run}>
      {text}
    </Button>
  );
}

function IconButton({
  name,
  path,
  look = '',
  run,
}: {
  name: string;
  path: string;
  look?: string;
  run(): void;
}) {
  return (
    <Button look={`small icon ${look}`} aria-label={name} title={name} onClick={run}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={path} />
      </svg>
    </Button>
  );
}

function Move({ model, member }: { model: RoomModel; member: Member }) {
  const seat = model.seatAcross(member);
  const other = holderOf(model.facts, seat);
  const name = other ? `Swap ${member.name} with ${other.name}` : `Move ${member.name} to the other team`;
  return <Action text="⇄" name={name} run={() => model.room.assignSeat(member.id, seat)} />;
}

function Mute({ model: { chat }, member: { id, name } }: { model: RoomModel; member: Member }) {
  const isMuted = chat.muted.value.includes(id);
  return (
    <IconButton
      name={`${isMuted ? 'Unmute' : 'Mute'} ${name}`}
      path={`M4 4h16v12h-9l-5 4v-4H4z${isMuted ? 'M2 22L22 1' : ''}`}
      look={isMuted ? 'danger' : ''}
      run={() => chat.flipMute(id)}
    />
  );
}

function remove({ room, facts, signal }: RoomModel, { id, name }: Member): void {
  room.remove(id);
  if (facts.locked) return;
  const lock = { label: 'Lock it', run: () => room.setLocked(true) };
  signal.addEventListener(
    'abort',
    notify([{ user: name }, ' can come back while the room is open.'], lock, 'lock'),
  );
}

/** For a player beside the first on this screen. */
function SharerActions({ model, member }: { model: RoomModel; member: Member }) {
  const { room, facts } = model;
  const { name, seat, local } = member;
  const isInLobby = facts.phase === 'lobby';
  const freeSeat = freeSeatOf(facts, seat === null ? undefined : 1 - startingTeam(seat));
  const sit = () => room.chooseSeat(freeSeat ?? null, local);
  const mayMove = isInLobby && seat !== null;
  const split = model.splitScreen.value;
  if (!split || local > split.players.value.length) return null;
  const edit = () => {
    split.dialog.value = local;
  };
  return (
    <>
      <IconButton name={`Name and outfit of ${name}`} path="M4 20l1-6L16 3l5 5-11 11z" run={edit} />
      {seat === null && freeSeat !== undefined && <Action text="Play" name={`Seat ${name}`} run={sit} />}
      {mayMove && facts.isHost && <Move model={model} member={member} />}
      {mayMove && !facts.isHost && freeSeat !== undefined && (
        <Action text="⇄" name={`Move ${name} to the other team`} run={sit} />
      )}
      {/* The last player would take their place, and seats cannot be swapped in a match. */}
      {(isInLobby || local === room.localPlayers - 1) && (
        <Action text="×" name={`Remove ${name}`} run={() => split.remove(local)} />
      )}
    </>
  );
}

function Person({ model, member }: { model: RoomModel; member: Member }) {
  const { isHost, phase } = model.facts;
  const { id, name, seat, isMe, present, local } = member;
  const { hat, scarf } = model.settings.current;
  const profile = profileOf(member);
  const mayManage = isHost && !isMe;
  const share = (present && !isMe ? model.facts.mapShares.get(id) : null) ?? null;
  const lacksPad = isMe && model.splitScreen.value?.isAway(local);
  const waits = seat === null && profile?.watches === false ? 'plays next · ' : '';
  const status = share === null ? waits + describe(member, model.choices.handicaps[id]) : describeMap(share);
  return (
    <li class={`person ${isMe ? 'me' : present ? '' : 'away'}`}>
      <Face outfit={isMe && !local ? outfitOf(hat, scarf) : profile?.outfit} team={startingTeam(seat ?? 0)} />
      <bdi>{name}</bdi>
      <div class="who">
        <span class={lacksPad ? 'muted unplugged' : 'muted'}>{lacksPad ? 'no gamepad' : status}</span>
        {share !== null && <progress aria-label={`Map download of ${name}`} value={share} />}
      </div>
      <div class="actions">
        {isMe && local > 0 && <SharerActions model={model} member={member} />}
        {!isMe && !local && <Mute model={model} member={member} />}
        {mayManage && present && seat !== null && phase === 'lobby' && <Move model={model} member={member} />}
        {mayManage && !local && <Action text="×" name={`Remove ${name}`} run={() => remove(model, member)} />}
        {mayManage && local > 0 && seat !== null && (
          <Action text="×" name={`Take the seat of ${name}`} run={() => model.room.remove(id)} />
        )}
      </div>
    </li>
  );
}

function Bot({ seat }: { seat: number }) {
  return (
    <li class="bot">
      <span class="face" />
      <span class="grow">{BOT_NAMES[seat]}</span>
      <small>bot</small>
    </li>
  );
}

function Team({ model, team }: { model: RoomModel; team: number }) {
  const { facts } = model;
  const { name, shape } = TEAMS[team];
  const seats = seatsOf(facts, team);
  const mySeat = facts.me?.seat ?? null;
  const mayMove = mySeat === null || (facts.phase === 'lobby' && !seats.includes(mySeat));
  // In the lobby, a seat is not kept from someone who asks for it.
  const keptSeat =
    facts.phase === 'lobby' ? seats.find((seat) => !holderOf(facts, seat)?.present) : undefined;
  const freeSeat = freeSeatOf(facts, team) ?? keptSeat;
  return (
    <section class={`team team${team}`}>
      <header class="row">
        <h3 class="grow">
          <span class={`badge ${shape}`} />
          {name}
        </h3>
        {mayMove && freeSeat !== undefined && (
          <Action text="Play here" name={`Play for ${name}`} run={() => model.sit(freeSeat)} />
        )}
      </header>
      <ul class="list">
        {seats.map((seat) => {
          const member = holderOf(facts, seat);
          return member ? (
            <Person key={member.id} model={model} member={member} />
          ) : (
            <Bot key={seat} seat={seat} />
          );
        })}
      </ul>
      {facts.phase === 'lobby' && seats.some((seat) => !holderOf(facts, seat)) && (
        <BotSkillChoice model={model} team={team} />
      )}
    </section>
  );
}

function Spectators({ model }: { model: RoomModel }) {
  const { members, me, phase, locked, isHost } = model.facts;
  // Whoever is away and has no seat kept for them is remembered only so that a locked room lets them back.
  const watching = members.filter(({ seat, present }) => seat === null && present);
  const mayWatch = phase === 'lobby' && me?.seat !== null && watching.length < MAX_SPECTATORS;
  const mayAsk = me && profileOf(me)?.watches && freeSeatOf(model.facts) === undefined;
  const summary = [locked && 'The room is locked.', watching.length > 0 && `${watching.length} watching.`];
  return (
    <section class="spectators">
      <header class="row">
        {isHost && phase === 'lobby' && <UsAgainstTheBots model={model} />}
        <span class="muted grow">{summary.filter(Boolean).join(' ')}</span>
        <AddPlayer model={model} />
        {mayWatch && <Action text="Watch" run={() => model.sit(null)} />}
        {mayAsk && <Action text="Ask to play" run={() => model.waitForSeat()} />}
        {model.invitation && isHost && (
          <Action text={locked ? 'Unlock room' : 'Lock room'} run={() => model.room.setLocked(!locked)} />
        )}
      </header>
      {watching.length > 0 && (
        <ul class="list">
          {watching.map((member) => (
            <Person key={member.id} model={model} member={member} />
          ))}
        </ul>
      )}
    </section>
  );
}

/** Who sits where. */
export function Roster({ model, children }: { model: RoomModel; children?: ComponentChildren }) {
  return (
    <section class="panel players">
      <div class="roster">
        {TEAMS.map(({ name }, team) => (
          <Team key={name} model={model} team={team} />
        ))}
        <Spectators model={model} />
      </div>
      {children}
    </section>
  );
}
