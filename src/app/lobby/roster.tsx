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
import { Face } from './face.tsx';
import { BotSkillChoice, UsAgainstTheBots } from './fairness.tsx';

const ROUTES = { direct: 'direct', relayed: 'relayed', forwarded: 'through a friend', unknown: '' };

function describe(member: Member, handicap = NO_HANDICAP): string {
  const ping = member.pingMs === null ? '' : `${Math.round(member.pingMs)} ms`;
  const link = member.present ? [ping, ROUTES[member.route]] : ['away'];
  const warmth = handicap !== NO_HANDICAP && describeHandicap(handicap);
  return [warmth, member.isCoordinator && 'host', ...(member.isMe ? ['you'] : link)]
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

function Move({ model, member }: { model: RoomModel; member: Member }) {
  const seat = model.seatAcross(member);
  const other = holderOf(model.facts, seat);
  const name = other ? `Swap ${member.name} with ${other.name}` : `Move ${member.name} to the other team`;
  return <Action text="⇄" name={name} run={() => model.room.assignSeat(member.id, seat)} />;
}

function Mute({ model: { chat }, member: { id, name } }: { model: RoomModel; member: Member }) {
  const isMuted = chat.muted.value.includes(id);
  const label = `${isMuted ? 'Unmute' : 'Mute'} ${name}`;
  return (
    <Button
      look={isMuted ? 'small icon danger' : 'small icon'}
      aria-label={label}
      title={label}
      onClick={() => chat.flipMute(id)}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={`M4 4h16v12h-9l-5 4v-4H4z${isMuted ? 'M2 22L22 1' : ''}`} />
      </svg>
    </Button>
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

function Person({ model, member }: { model: RoomModel; member: Member }) {
  const { isHost, phase } = model.facts;
  const { id, name, seat, isMe, present } = member;
  const { hat, scarf } = model.settings.current;
  const profile = profileOf(member);
  const mayManage = isHost && !isMe;
  const share = (present && !isMe ? model.facts.mapShares.get(id) : null) ?? null;
  const waits = seat === null && profile?.watches === false ? 'plays next · ' : '';
  return (
    <li class={`person ${isMe ? 'me' : present ? '' : 'away'}`}>
      <Face outfit={isMe ? outfitOf(hat, scarf) : profile?.outfit} team={startingTeam(seat ?? 0)} />
      <bdi>{name}</bdi>
      <div class="who">
        <span class="muted">
          {share === null ? waits + describe(member, model.choices.handicaps[id]) : describeMap(share)}
        </span>
        {share !== null && <progress aria-label={`Map download of ${name}`} value={share} />}
      </div>
      <div class="actions">
        {!isMe && <Mute model={model} member={member} />}
        {mayManage && present && seat !== null && phase === 'lobby' && <Move model={model} member={member} />}
        {mayManage && <Action text="×" name={`Remove ${name}`} run={() => remove(model, member)} />}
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
