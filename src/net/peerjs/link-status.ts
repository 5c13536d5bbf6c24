/** What the two ends of a link tell each other about it, beside the room's messages. */
export interface LinkStatus {
  /** Counts of reliable messages. The relay keeps frames in order, so there `sent` shows up any that it dropped. */
  received: number;
  sent: number;
  /** The sender's `ReliableStream.round`, and the last round of the receiver's in which it found a gap. */
  round: number;
  gapRound: number;
  /** Whether the sender has lately heard anything over WebRTC. */
  hearsDirect: boolean;
  /** Whether the link ends after `sent` messages. */
  isLast: boolean;
}

const STATUS_TEXT = /^(\d{1,15} ){4}[01] [01]$/;

export function writeStatus({ received, sent, round, gapRound, hearsDirect, isLast }: LinkStatus): string {
  return [received, sent, round, gapRound, hearsDirect, isLast].map(Number).join(' ');
}

export function readStatus(text: string): LinkStatus | undefined {
  if (!STATUS_TEXT.test(text)) return undefined;
  const [received, sent, round, gapRound, hearsDirect, isLast] = text.split(' ').map(Number);
  return { received, sent, round, gapRound, hearsDirect: hearsDirect === 1, isLast: isLast === 1 };
}
