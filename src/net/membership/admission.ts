// A joiner asks any member, its contact. The contact checks who it is, refuses it if the room would, and otherwise
// tells the leader. So a joiner needs no link to the leader, and its proof goes no further.

import { bytesToHex } from '@noble/hashes/utils.js';
import { DARK_MS } from '../durations.ts';
import { DEFAULT_SEATS } from '../game.ts';
import type { Peer } from '../link/peer.ts';
import { MAX_MEMBERS, MAX_NAME_LENGTH, type Message } from '../wire/messages.ts';
import type { RoomState } from '../wire/records.ts';
import { cleanText } from './clean-text.ts';
import { setLocalPlayers } from './companions.ts';
import { createSecret, isProof, memberIdOf } from './identity.ts';
import { copyRoomState, createMember, isPresent, memberById, playersOf } from './room-state.ts';
import type { Roster } from './roster.ts';
import { MAX_SPECTATORS, pickSeat, type SeatingPolicy, seatMember, spectatorCount } from './seating.ts';

type Refusal = Message<'refusal'>['reason'];

/** A signature takes milliseconds to check. An honest joiner needs a second only if its secret was in use. */
const MAX_PROOFS = 4;

export class Contact {
  /** For each link, its challenge and the keys that have been tried against it. */
  private readonly links = new WeakMap<Peer, { challenge: string; keys: Map<string, boolean> }>();

  constructor(
    private readonly roster: Roster,
    private readonly version: string,
    private readonly random: () => number,
  ) {}

  /** It is sent as soon as a stranger's link opens, which saves a round trip. */
  challenge(peer: Peer): void {
    const link = this.links.get(peer) ?? { challenge: createSecret(this.random), keys: new Map() };
    this.links.set(peer, link);
    peer.sendAttempt({ type: 'challenge', challenge: link.challenge });
  }

  /** Returns what to tell the leader, unless the joiner is refused, must wait, or is in already. */
  answer(roomState: RoomState, peer: Peer, request: Message<'knock' | 'join'>): Message<'admit'> | null {
    const { roster } = this;
    const { visit } = request;
    const refuse = (reason: Refusal) => {
      peer.sendAttempt({ type: 'refusal', reason, visit });
      return null;
    };
    if (request.version !== this.version) return refuse('wrong-version');
    if (request.type === 'knock') this.challenge(peer);
    if (request.type === 'knock' || !this.isProven(peer, request)) return null;
    peer.isJoining = true;

    const id = memberIdOf(request.publicKey);
    const { peerId } = peer.link;
    const holder = memberById(roomState, id);
    if (holder && isPresent(holder) && holder.peerId !== peerId) {
      // A reload and a duplicated tab bring the same secret. Only a reload leaves the earlier page silent.
      if (roster.heardAtMs(holder) > peer.openedAtMs + DARK_MS) return refuse('secret-in-use');
      if (!roster.isLost(holder, DARK_MS)) return null;
    }
    const arrival = {
      type: 'admit',
      id,
      peerId,
      visit,
      name: request.name,
      spectate: request.spectate,
      localPlayers: request.localPlayers,
    } as const;
    if (isAdmitted(roomState, arrival)) return null;
    // Which seat it would get is the leader's to say.
    const refusal = admit(copyRoomState(roomState), arrival, 0, (free) => free[0]);
    return refusal ? refuse(refusal) : arrival;
  }

  private isProven(peer: Peer, proof: Message<'join'>): boolean {
    const link = this.links.get(peer);
    const key = bytesToHex(proof.publicKey);
    if (link?.challenge === proof.challenge && !link.keys.has(key) && link.keys.size < MAX_PROOFS)
      link.keys.set(key, isProof(proof, peer.link.peerId, this.roster.mesh.transport.id));
    if (link?.keys.get(key)) return true;
    this.roster.mesh.dropped.unauthorised++;
    return false;
  }
}

export function isAdmitted({ members }: RoomState, { peerId, visit }: Message<'admit'>): boolean {
  const last = members.find((member) => member.peerId === peerId);
  return last !== undefined && (visit < last.visit || (visit === last.visit && isPresent(last)));
}

/** Lists and seats an arrival in a draft, or returns why it is refused. */
export function admit(
  draft: RoomState,
  request: Message<'admit'>,
  entry: number,
  policy: SeatingPolicy,
): Refusal | null {
  const arrival = createMember({ ...request, name: cleanText(request.name, MAX_NAME_LENGTH) }, entry);
  const known = memberById(draft, arrival.id);
  const same = draft.members.filter(({ id, peerId }) => id === arrival.id || peerId === arrival.peerId);
  if (same.some(({ presence }) => presence === 'removed')) return 'removed';
  if (draft.locked && !known) return 'locked';
  draft.members = draft.members.filter((member) => !same.includes(member));
  const isCrowded =
    draft.members.filter(isPresent).length >= Math.max(DEFAULT_SEATS, draft.seatCount) + MAX_SPECTATORS;
  const hasRoomToWatch = spectatorCount(draft) < MAX_SPECTATORS;
  if (known) Object.assign(arrival, { data: known.data, seat: known.seat, companions: known.companions });
  setLocalPlayers(arrival, request.localPlayers || 1 + arrival.companions.length);
  draft.members.push(arrival);
  for (const player of playersOf(arrival))
    seatMember(draft, player, player.seat ?? (request.spectate ? null : pickSeat(draft, policy)));
  if (isCrowded || (arrival.seat === null && !hasRoomToWatch)) return 'full';
  if (same.some(({ id }) => id === draft.coordinator)) draft.coordinator = arrival.id;
  if (draft.members.length > MAX_MEMBERS) forgetOne(draft);
  return null;
}

/** Drops the earliest member who is gone and has no seat. At most 20 are present or seated, so there is one. */
function forgetOne(draft: RoomState): void {
  const unseated = draft.members.filter(
    (member) => !isPresent(member) && playersOf(member).every(({ seat }) => seat === null),
  );
  const forgotten = unseated.find(({ presence }) => presence === 'away') ?? unseated[0];
  draft.members = draft.members.filter((member) => member !== forgotten);
}
