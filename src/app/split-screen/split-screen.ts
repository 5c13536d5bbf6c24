import { effect, signal } from '@preact/signals';
import type { MatchView, Member } from '../../api/net.ts';
import type { Match } from '../../sim/match.ts';
import type { Frame } from '../../view/frame.ts';
import { HATS, hatOf, SCARVES, scarfOf } from '../../view/outfits.ts';
import { connectedGamepads, isInUse, keyOf } from '../input/gamepad.ts';
import { profileOf } from '../play/profile.ts';
import { holderOf } from '../play/room-facts.ts';
import type { RoomModel } from '../play/room-model.ts';
import { distinctName, isBlank } from '../settings/names.ts';
import type { Shell } from '../shell.ts';
import { PadOwners } from './pad-owners.ts';
import { PadPlayer, type Persona } from './pad-player.ts';
import { Panes } from './panes.ts';
import { keepPersonas, nextPersona } from './personas.ts';

/** Keeps the gamepads' players and the room's local players in step. */
export class SplitScreen {
  readonly players = signal<readonly PadPlayer[]>([]);
  readonly dialog = signal<'join' | number | undefined>(undefined);
  readonly panes = signal<Panes | undefined>(undefined);
  readonly pads: PadOwners;
  acting = 0;

  constructor(
    readonly shell: Pick<Shell, 'controls' | 'view' | 'settings'>,
    readonly model: RoomModel,
  ) {
    const { controls } = shell;
    const count = Math.max(model.room.localPlayers, model.pads.length);
    const keys = Array.from({ length: count }, (_, local) => model.pads[local] ?? null);
    this.pads = new PadOwners(keys, connectedGamepads());
    for (let local = 1; local < count; local++) this.add(this.personaInRoom(local));
    const stop = effect(() => {
      model.pads = this.pads.keys.value;
    });
    controls.sharing = {
      poll: (elapsedMs) => this.poll(elapsedMs),
      owns: (key) => this.pads.mayUse(0, key, controls.enabled),
    };
    const hideFocus = () => delete document.documentElement.dataset.padFocus;
    addEventListener('pointerdown', hideFocus, { signal: model.signal });
    model.signal.addEventListener('abort', () => {
      stop();
      hideFocus();
      controls.sharing = undefined;
    });
  }

  memberAt(local: number): Member | undefined {
    return this.model.facts.members.find((member) => member.isMe && member.local === local);
  }

  /** Whether a bot plays for them. The first player can also come back by the keyboard. */
  isAway(local: number): boolean {
    const needsPad =
      local > 0 || (this.shell.controls.device === 'gamepad' && this.pads.keys.value[0] !== null);
    return needsPad && this.players.value.length > 0 && this.pads.isUnplugged(local);
  }

  change(local: number, changes: Partial<Persona>): void {
    const player = this.players.value[local - 1];
    const before = player.persona;
    const { name, ...outfit } = { ...before, ...changes };
    const inRoom = this.model.facts.members.filter(
      (member) => (member.present || member.seat !== null) && !(member.isMe && member.local > 0),
    );
    const taken = [...inRoom, ...this.personas.filter((other) => other !== before)].map(
      (other) => other.name,
    );
    player.persona = { ...outfit, name: distinctName(isBlank(name) ? before.name : name.trim(), taken) };
    this.publish(local);
    keepPersonas(this.personas, before);
  }

  /** The room counts its local players, so the last one takes the place of the one who goes, with the seat they had. */
  remove(local: number): void {
    const { room } = this.model;
    const players = [...this.players.value];
    const seat = this.memberAt(players.length)?.seat ?? null;
    players[local - 1] = players[players.length - 1];
    this.players.value = players.slice(0, -1);
    this.pads.remove(local);
    room.localPlayers = players.length;
    if (local === players.length) return;
    this.publish(local);
    const takeSeat = () => {
      if (this.memberAt(players.length)) return;
      stop();
      if (local < room.localPlayers && (seat === null || !holderOf(this.model.facts, seat)))
        room.chooseSeat(seat, local);
    };
    const stop = room.on('change', takeSeat);
    takeSeat();
  }

  draw(first: Frame, match: MatchView<Match>, elapsedMs: number): void {
    const panes = this.panes.peek()?.match === match ? this.panes.peek() : undefined;
    this.panes.value = panes ?? new Panes(this.shell, match);
    if (this.isAway(0) && first.camera === 'play') first.camera = 'follow';
    const { seats } = match;
    const sharers = this.players.value.map((player, at) => ({
      player,
      seat: this.memberAt(at + 1)?.seat ?? null,
      isSteering: typeof seats[at + 1] === 'number' && !this.isAway(at + 1),
    }));
    this.panes.value.draw(first, sharers, elapsedMs);
  }

  private get personas(): Persona[] {
    return this.players.value.map(({ persona }) => persona);
  }

  private newPersona(): Persona {
    return nextPersona([this.model.settings.current, ...this.personas]);
  }

  /** After a reload, the room may still know who they were. */
  private personaInRoom(local: number): Persona {
    const member = this.memberAt(local);
    const outfit = member && profileOf(member)?.outfit;
    if (!outfit) return this.newPersona();
    return { name: member.name, hat: HATS[hatOf(outfit, 0)], scarf: SCARVES[scarfOf(outfit, 0)] };
  }

  private add(persona: Persona): void {
    const { players, pads, shell } = this;
    const { room } = this.model;
    const owns = (key: string) => pads.mayUse(1 + players.peek().indexOf(player), key, true);
    const player: PadPlayer = new PadPlayer(shell.controls, persona, owns);
    players.value = [...players.value, player];
    room.localPlayers = Math.max(room.localPlayers, 1 + players.value.length);
    this.change(players.value.length, {});
  }

  private publish(local: number): void {
    const { persona, outfit } = this.players.value[local - 1];
    this.model.room.rename(persona.name, local);
    this.model.share({ outfit, watches: false }, local);
  }

  private poll(elapsedMs: number): void {
    const { pads, players, dialog } = this;
    const connected = connectedGamepads();
    const joining = pads.update(connected, dialog.peek() === 'join');
    if (joining) {
      dialog.value = undefined;
      pads.give(joining, 1 + players.peek().length);
      this.add(this.newPersona());
    }
    for (const pad of this.shell.controls.enabled ? connected : [])
      if (isInUse({ buttons: pad.buttons, sticks: pad.axes.slice(0, 2) })) pads.offerToFirst(keyOf(pad));
    for (const [at, player] of players.peek().entries()) {
      this.acting = at + 1;
      player.poll(elapsedMs);
    }
    this.acting = 0;
  }
}
