import { element, everyFrame, setText } from '../dom.ts';
import type { LinkModel } from '../lab/path.ts';
import { Random } from '../lab/random.ts';
import { restlessInput } from '../lab/restless-input.ts';
import { writeInput } from '../net/command-fields.ts';
import type { AnySimulation, Game } from '../net/game.ts';
import { check, FUNCTION, whole } from '../net/options.ts';
import type { Room } from '../net/types.ts';
import { button, select, slider } from './dom.ts';
import { type LabLink, type LabPeer, LabRoom, MAX_PEERS } from './lab-room.ts';
import { mount } from './mount.ts';
import { type Draw, PeerCard, type Source } from './peer-card.ts';
import { LOSS } from './room-panel.ts';
import { Strip } from './strip.ts';

const SPEEDS = { 'Full speed': 1, '1/2 speed': 1 / 2, '1/4 speed': 1 / 4, '1/10 speed': 1 / 10 };
const ROUND_TRIP = { max: 1000, step: 10, unit: ' ms' };
const JITTER = { max: 100, step: 5, unit: ' ms' };
const MAX_CANVAS_PX = 4096;

type Input<Name extends string> = Partial<Record<NoInfer<Name>, number | boolean>>;

export interface PlaygroundOptions<S extends AnySimulation, Name extends string> {
  readonly game: Game<S> & { readonly commandFields: readonly { readonly name: Name }[] };
  /** As `openRoom`'s. It is asked for the one peer that has the keys. */
  input(tick: number, local: number): Input<Name>;
  /** Draws one peer's screen, on a cleared canvas, on every frame. */
  readonly draw: Draw<NoInfer<S>>;
  /** A second set of keys, which the second peer starts with. */
  secondInput?(tick: number, local: number): Input<Name>;
  /** The command of a scripted peer. By default it is random. */
  script?(tick: number, room: Room<S>): Input<Name>;
  /** Hears of each peer's room as it is opened, and again after a reload: the place to listen for effects. */
  onRoom?(room: Room<S>, peer: number): void;
  /** How many there are at first: 2 to 4. */
  readonly peers?: number;
  /** What each link starts as. By default a round trip of 150 ms, 20 ms of jitter and 5% loss. */
  readonly link?: Partial<LinkModel>;
  readonly setup?: unknown;
  /** Of each canvas: 480 by 320 if left out. */
  readonly width?: number;
  readonly height?: number;
  /** Where it is put. By default at the end of the page. */
  readonly parent?: Element;
  /** For the network, the scripted input and the match. */
  readonly seed?: number;
}

export interface Playground<S extends AnySimulation> {
  /** By peer. A reload replaces a room. */
  readonly rooms: readonly Room<S>[];
  /** The room of the peer that has the keys, for `act` and `setData`. */
  readonly room: Room<S> | undefined;
  close(): void;
}

/** The controls of one link. Returns their row, and what keeps it up to date. */
function linkRow(link: LabLink, title: string) {
  const control = (text: string, scale: typeof LOSS, key: keyof LinkModel) =>
    slider(text, scale, link.model[key], (value) => link.change({ [key]: value }));
  const cut = button('Cut', () => link.setCut(!link.isCut));
  const row = element(
    'section',
    'link row',
    element('b', '', title),
    control('Round trip', ROUND_TRIP, 'roundTripMs'),
    control('Jitter', JITTER, 'jitterMs'),
    control('Loss', LOSS, 'lossPercent'),
    cut,
  );
  row.setAttribute('aria-label', title);
  return { row, update: () => setText(cut, link.isCut ? 'Mend' : 'Cut') };
}

/** Runs two to four real rooms side by side in this page, on the lab's network. It needs no server. */
export function playground<S extends AnySimulation, Name extends string>(
  options: PlaygroundOptions<S, Name>,
): Playground<S> {
  const { game, input, secondInput, script, draw, width = 480, height = 320, seed = 1 } = options;
  const size = whole(1, MAX_CANVAS_PX);
  check({ input, draw, width, height }, { input: FUNCTION, draw: FUNCTION, width: size, height: size });
  const sources: Source[] = ['Keys', ...(secondInput ? ['Second keys' as const] : []), 'Scripted', 'Idle'];
  const chosen: Source[] = ['Keys', sources[1], 'Scripted', 'Scripted'];
  const random = new Random(seed);
  const randomInputs: ((command: Int32Array) => void)[] = [];
  const cards: PeerCard<S>[] = [];

  function read({ index, room }: LabPeer<S>, command: Int32Array, tick: number, local: number): void {
    const fields = game.commandFields;
    const source = chosen[index];
    if (source === 'Keys') writeInput(fields, input(tick, local), command);
    else if (source === 'Second keys') writeInput(fields, secondInput?.(tick, local), command);
    else if (source === 'Scripted' && script) writeInput(fields, script(tick, room), command);
    else if (source === 'Scripted') {
      randomInputs[index] ??= restlessInput(fields, random.fork());
      randomInputs[index](command);
    }
  }

  const lab = new LabRoom<S>({
    ...options,
    readCommand(peer, command, tick, local) {
      try {
        read(peer, command, tick, local);
      } catch (error) {
        cards[peer.index]?.fail(error);
      }
    },
  });

  /** A set of keys goes to one peer, so whoever had it gets this one's source in exchange. */
  function choose(index: number, source: Source): void {
    const holder = source === 'Keys' || source === 'Second keys' ? chosen.indexOf(source) : -1;
    if (holder >= 0) chosen[holder] = chosen[index];
    chosen[index] = source;
  }

  const links: ReturnType<typeof linkRow>[] = [];
  const cardList = element('div', 'peers');
  const linkList = element('div', 'stack');
  const pause = button('Pause', () => {
    lab.isPaused = !lab.isPaused;
  });
  const step = button('Step', () => lab.step());
  const speed = select('Speed', Object.keys(SPEEDS), (at) => {
    lab.speed = Object.values(SPEEDS)[at];
  });
  const add = button('Add a peer', () => lab.peers.length < MAX_PEERS && lab.add());
  const bar = element('div', 'row', pause, step, speed, add, element('span', 'grow'), Strip.legend());
  const host = mount(element('div', 'tool', bar, cardList, linkList), options.parent ?? document.body);

  function show(): void {
    setText(pause, lab.isPaused ? 'Resume' : 'Pause');
    add.disabled = lab.peers.length === MAX_PEERS;
    for (const { index, room } of lab.peers) {
      const old = cards[index];
      if (old?.room !== room) {
        const size = { width, height };
        cards[index] = new PeerCard(lab, index, { size, sources, draw, choose: (to) => choose(index, to) });
        if (old) old.element.replaceWith(cards[index].element);
        else cardList.append(cards[index].element);
      }
      cards[index].draw(chosen[index]);
    }
    for (const [at, link] of lab.links.entries()) {
      if (!links[at]) {
        links[at] = linkRow(link, link.ends.map((end) => lab.peers[end].name).join(' – '));
        linkList.append(links[at].row);
      }
      links[at].update();
    }
  }

  const stop = everyFrame((elapsedMs) => {
    lab.advance(elapsedMs);
    show();
  });
  return {
    get rooms() {
      return lab.peers.map(({ room }) => room);
    },
    get room() {
      return lab.peers[chosen.indexOf('Keys')]?.room;
    },
    close() {
      stop();
      for (const { room } of lab.peers) room.leave();
      host.remove();
    },
  };
}
