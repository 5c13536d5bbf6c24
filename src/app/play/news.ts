import { signal } from '@preact/signals';
import type { DesyncReport, Member, Room, SnapshotReason } from '../../api/net.ts';
import { download } from '../ui/files.ts';
import { notify } from '../ui/notices.tsx';
import type { Chat } from './chat.ts';

const COMINGS_AND_GOINGS = {
  joined: 'joined.',
  returned: 'is back.',
  lost: 'lost the connection.',
  left: 'left.',
  removed: 'was removed.',
};

const SNAPSHOTS: Record<SnapshotReason, string | undefined> = {
  join: undefined,
  rejoin: 'You are back in step with the others.',
  repair: 'Your game was repaired, and agrees with the others again.',
};

/** Tells the player what happens to the room and to the people in it. */
export class RoomNews {
  /** The first is kept, as any later ones may only be its echoes. */
  readonly report = signal<DesyncReport | undefined>(undefined);
  private readonly awayUntold = new Set<string>();

  constructor(
    private readonly room: Room,
    private readonly chat: Chat,
  ) {
    room.on('member', (member, what) => this.tellOf(member, what));
    room.on('snapshot', (_simulation, _tick, reason) => SNAPSHOTS[reason] && notify(SNAPSHOTS[reason]));
    room.on('merged', () => notify('The room had split, and is whole again.'));
    room.on('desync', (report) => {
      this.report.value ??= report;
      notify(`The games disagreed at tick ${report.tick}. Repairing…`, {
        label: 'Save report',
        run: () => this.saveReport(),
      });
    });
  }

  saveReport(): void {
    const report = this.report.value;
    if (report) download(`coldsnap-desync-${report.tick}.json`, JSON.stringify(report, null, 2));
  }

  private tellOf(member: Member, what: keyof typeof COMINGS_AND_GOINGS): void {
    const isInMatch = this.room.phase === 'match';
    // `changesBetween` names those who join a split screen. In the lobby, the record that goes may be another's.
    if (member.local > 0 && (what === 'joined' || (what === 'left' && !isInMatch))) return;
    // In the lobby a short absence harms nobody, and the roster already marks it.
    if (what === 'lost' && !isInMatch) {
      this.awayUntold.add(member.id);
      return;
    }
    if (this.awayUntold.delete(member.id) && what === 'returned') return;
    const isStoodInFor = what === 'lost' && member.seat !== null;
    const words = ` ${COMINGS_AND_GOINGS[what]}${isStoodInFor ? ' A bot keeps their seat warm.' : ''}`;
    this.chat.announce([{ user: member.name }, words]);
  }
}
