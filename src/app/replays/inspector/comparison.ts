import { signal } from '@preact/signals';
import { diffLogs, type ReplayDiff } from '../../../replay/diff.ts';
import { freezeTagCodec } from '../../../replay/freeze-tag/codec.ts';
import { Playback } from '../../../replay/freeze-tag/playback.ts';
import { inSlices } from '../../../view/give-way.ts';
import { messageOf } from '../../ui/message-of.ts';
import type { NamedReplay } from '../open-files.ts';
import { readReplayFile } from '../read-file.ts';

export type Progress = { name: string } & ({ problem: string } | { diff: ReplayDiff } | { isBusy: true });

/** Holds the replay that is being watched against another log of its match. */
export class Comparison {
  readonly progress = signal<Progress | undefined>(undefined);
  private latest: File | NamedReplay | undefined;

  constructor(
    private readonly playback: Playback,
    private readonly jump: (tick: number) => void,
    private readonly closed: AbortSignal,
  ) {}

  async start(file: File | NamedReplay): Promise<void> {
    const { name } = file;
    const isWanted = () => this.latest === file && !this.closed.aborted;
    this.latest = file;
    this.progress.value = { name, isBusy: true };
    try {
      const other = 'replay' in file ? file.replay : await readReplayFile(file, this.closed);
      const { replay, world } = this.playback;
      const steps = diffLogs(freezeTagCodec, replay, other, (log) => new Playback(log, world.level));
      const next = () => (isWanted() ? steps.next() : ({ done: true, value: undefined } as const));
      const diff = await inSlices<ReplayDiff | undefined>({ next });
      if (!diff || !isWanted()) return;
      this.progress.value = { name, diff };
      if (diff.tick !== null) this.jump(diff.tick);
    } catch (error) {
      if (isWanted()) this.progress.value = { name, problem: messageOf(error) };
    }
  }
}
