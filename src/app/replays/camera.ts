import { signal } from '@preact/signals';
import type { Playback } from '../../replay/freeze-tag/playback.ts';
import { MAX_SEATS } from '../../sim/seats.ts';
import { createFrame, seatName } from '../../view/frame.ts';
import type { Shell } from '../shell.ts';

/** Chooses whose camera to look through, or flies a free one, and writes that into the frame. */
export class ReplayCamera {
  readonly frame = createFrame();
  readonly seat = signal(0);
  readonly isFlying = signal(false);
  readonly showsScores = signal(false);
  /** By seat. They change as people come and go. */
  readonly names = signal<readonly string[]>([]);
  private readonly seatCount: number;

  constructor(
    private readonly shell: Shell,
    private readonly playback: Playback,
  ) {
    const { rules, recordedBy } = playback.replay.header;
    this.seatCount = Math.min(MAX_SEATS, 2 * rules.teamSize);
    this.follow(recordedBy ?? playback.names.findIndex((name) => name !== null));
    this.readNames();
  }

  follow(seat: number): void {
    if (seat < 0 || seat >= this.seatCount) return;
    this.seat.value = seat;
    this.setFlying(false);
  }

  setFlying(isFlying: boolean): void {
    const { controls, view } = this.shell;
    if (isFlying) Object.assign(controls, view.cameraAngles);
    controls.enabled = this.isFlying.value = isFlying;
  }

  update(): void {
    const { frame } = this;
    const { controls } = this.shell;
    this.readNames();
    frame.camera = this.isFlying.value ? 'fly' : 'follow';
    frame.seat = this.seat.value;
    frame.showScoreboard = this.showsScores.value || controls.isHeld('scores');
    frame.yaw = controls.yaw;
    frame.pitch = controls.pitch;
    controls.takeFlight(frame.fly);
  }

  private readNames(): void {
    const { frame } = this;
    frame.names = this.playback.names.map((name) => name ?? undefined);
    const names = Array.from({ length: this.seatCount }, (_, seat) => seatName(frame, seat));
    if (names.some((name, seat) => name !== this.names.value[seat])) this.names.value = names;
  }
}
