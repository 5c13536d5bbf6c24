import { useSignal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { encode } from 'uqr';
import type { SignallingState } from '../../api/net.ts';
import { type Reach, reachOf } from '../../server/reach.ts';
import type { Invitation } from '../play/room-model.ts';
import { Button } from '../ui/button.tsx';
import { Select } from '../ui/fields.tsx';

const REACH_LINES: Record<Reach, string> = {
  computer: 'Only this computer can open the link: try a second tab.',
  network: 'Anyone on your network can open the link.',
  internet: 'Anyone on the internet can open the link.',
};
const TROUBLE_LINES: Record<Exclude<SignallingState, 'open'>, string> = {
  unreachable: 'The room server is not answering, so nobody new can join.',
  full: 'The room server is full, so nobody new can join.',
  'rate-limited': 'The room server has too many connections from your network, so nobody new can join.',
  'code-held': 'The link still leads to the last host. It can take two minutes to lead here.',
};
const COPY = 'Copy link';
const COPIED_MS = 1500;

function QrCode({ link }: { link: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const { data, size } = encode(link, { border: 2 });
    const paper = Object.assign(canvas.current as HTMLCanvasElement, {
      width: size,
      height: size,
    }).getContext('2d');
    for (const [y, row] of data.entries()) {
      for (const [x, isDark] of row.entries()) if (isDark) paper?.fillRect(x, y, 1, 1);
    }
  }, [link]);
  return <canvas ref={canvas} class="qr" role="img" aria-label="QR code of the link" />;
}

/** A plain http page has no `navigator.clipboard`, but may still copy what is selected. */
async function copyFrom(box: HTMLInputElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(box.value);
    return true;
  } catch {
    box.focus();
    box.select();
    return document.execCommand('copy');
  }
}

/** The link, with a button that copies it, and one for the share sheet where the browser has one. */
function LinkRow({ link }: { link: string }) {
  const box = useRef<HTMLInputElement>(null);
  const label = useSignal(COPY);
  const copy = async (button: HTMLElement) => {
    const isCopied = await copyFrom(box.current as HTMLInputElement);
    label.value = isCopied ? 'Copied!' : 'Copy it by hand';
    if (isCopied) button.focus();
    setTimeout(() => {
      label.value = COPY;
    }, COPIED_MS);
  };
  // Closing the sheet rejects, and needs no answer.
  const share = () =>
    navigator.share({ title: 'Coldsnap', text: 'Play freeze tag with me!', url: link }).catch(() => {});
  return (
    <div class="row link">
      <input
        ref={box}
        type="text"
        class="grow"
        value={link}
        readOnly
        aria-label="Invitation link"
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
      <Button look="accent" onClick={({ currentTarget }) => copy(currentTarget)}>
        {label.value}
      </Button>
      {'share' in navigator && <Button onClick={share}>Share</Button>}
    </div>
  );
}

/** A computer on a VPN, or with virtual machines, has several addresses, and friends can reach only one. */
function AddressChoice({ links, link }: Invitation) {
  const choose = (chosen: string) => {
    link.value = chosen;
  };
  const options = links.map((each) => [each, new URL(each).hostname] as const);
  return (
    <div class="row muted address">
      If it does not open, try another address:
      <Select label="Address" options={options} value={link.value} onChange={choose} />
    </div>
  );
}

export function InvitePanel({ invitation }: { invitation: Invitation }) {
  const { code, links, signalling } = invitation;
  const link = invitation.link.value;
  const state = signalling.value;
  return (
    <section class="panel invite">
      <div class="stack grow">
        <h2>
          <small>Room </small>
          <span class="code">{code}</span>
        </h2>
        <LinkRow link={link} />
        <p class={state === 'open' ? 'muted' : 'muted error'} role="status">
          {state === 'open' ? REACH_LINES[reachOf(link)] : `${TROUBLE_LINES[state]} Still trying…`}
        </p>
        {links.length > 1 && <AddressChoice {...invitation} />}
      </div>
      <QrCode link={link} />
    </section>
  );
}
