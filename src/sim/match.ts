import { Bot } from './bots/bot.ts';
import { MEMORY } from './bots/memory.ts';
import { navigationFor } from './bots/navigation/navigation.ts';
import { BotSkill, SKILLS } from './bots/skill.ts';
import type { CompiledLevel } from './collision/compile.ts';
import { Button, Call, COMMAND_FIELDS, COMMAND_WORDS, type Command, createCommands } from './command.ts';
import { clearTicks, followHolder, HOLDER, type Holder } from './holders.ts';
import type { Rules } from './rules.ts';
import { MAX_SEATS } from './seats.ts';
import { Layout } from './state/layout.ts';
import { bindList, wordCount } from './state/shape.ts';
import { createWorld, step } from './step.ts';
import { Phase, World, worldShape } from './world.ts';

const MEMORY_WORDS = wordCount(MEMORY);

/**
 * A world, and the bots who play every seat that no person does. The first match on a level builds its
 * navigation in one go, unless `prepareNavigation` has done that in slices.
 */
export class Match {
  /** The world's words, then the bots' memory and the holders. Copy it to save, and `set` it to restore. */
  readonly state: Int32Array;
  readonly world: World;
  /** By seat. */
  readonly holders: readonly Holder[];
  /** What every seat did on the last tick. Bots' commands carry `Button.Bot`. */
  readonly commands: readonly Command[];
  private readonly commandWords = new Int32Array(COMMAND_WORDS * MAX_SEATS);
  private readonly layout: Layout;
  private readonly bots: readonly Bot[];

  constructor(level: CompiledLevel, rules: Rules, seed: number) {
    const shape = { ...worldShape(level), bots: [MEMORY, MAX_SEATS], holders: [HOLDER, MAX_SEATS] } as const;
    this.state = new Int32Array(wordCount(shape));
    this.layout = new Layout(shape);
    this.world = createWorld(level, rules, seed, this.state);
    this.commands = createCommands(this.commandWords);
    this.holders = bindList(HOLDER, MAX_SEATS, this.state.subarray(-MAX_SEATS * wordCount(HOLDER)));
    const navigation = navigationFor(level, rules);
    this.bots = Array.from({ length: MAX_SEATS }, (_, seat) => {
      const start = this.world.words.length + seat * MEMORY_WORDS;
      return new Bot(this.world, navigation, seat, seed, this.state.subarray(start, start + MEMORY_WORDS));
    });
  }

  /** `humans` has a bit for each seat that a person plays. The bots' commands are written into the others. */
  step(
    commandWords: Int32Array,
    humans: number,
    context?: { readonly players: readonly ({ readonly id: string } | null)[] },
  ): void {
    const { world, bots, holders, commands } = this;
    this.commandWords.set(commandWords);
    for (let seat = 0; seat < MAX_SEATS; seat++) {
      if (humans & (1 << seat) && commands[seat].call !== Call.Away) bots[seat].leave();
      else bots[seat].play(world, commands[seat]);
      followHolder(world, holders[seat], context?.players[seat]?.id, commands[seat]);
    }
    commandWords.set(this.commandWords);
    const wasOver = world.game.phase === Phase.MatchEnd;
    step(world, commands);
    if (wasOver && world.game.phase !== Phase.MatchEnd) holders.forEach(clearTicks);
  }

  /** Covers the bots' memory too. A replay has no bots, so it stores `world.checksum()`. */
  checksum(): number {
    return this.layout.checksum(this.state);
  }

  describe(wordIndex: number): string {
    return this.layout.names[wordIndex];
  }
}

/** Freeze tag as a game for the rollback netcode. */
export function freezeTag(level: CompiledLevel, rules: Rules, seed: number) {
  return { commandFields: COMMAND_FIELDS, create: () => new Match(level, rules, seed) };
}

/** Plays a person's seat as a bot would. It keeps its own memory, and only reads the match it is shown. */
export function createAutopilot(level: CompiledLevel, rules: Rules, seat: number, seed = 0) {
  const bot = new Bot(
    new World(level, rules),
    navigationFor(level, rules),
    seat,
    seed,
    new Int32Array(MEMORY_WORDS),
    SKILLS[rules.botSkill === BotSkill.Auto ? BotSkill.Normal : rules.botSkill],
  );
  const words = new Int32Array(COMMAND_WORDS * MAX_SEATS);
  const [command] = createCommands(words);
  return (predicted: Match, commandWords: Int32Array): void => {
    bot.play(predicted.world, command);
    command.buttons &= ~Button.Bot;
    for (let at = 0; at < COMMAND_WORDS; at++) commandWords[at] = words[at];
  };
}
