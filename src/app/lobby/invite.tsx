import { useSignal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { encode } from 'uqr';
import type { Reach } from '../../net/peerjs/reach.ts';
import type { Invitation } from '../play/stay.ts';
import { Button } from '../ui/button.tsx';

const REACH_LINES: Record<Reach, string> = {
  computer: 'Only this computer can open the link: try a second tab.',
  network: 'Anyone on your network can open the link.',
  internet: 'Anyone on the internet can open the link.',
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

/** The link, with a button that copies it. */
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
    </div>
  );
}

export function InvitePanel({ invitation: { code, link, reach } }: { invitation: Invitation }) {
  return (
    <section class="panel invite">
      <div class="stack grow">
        <h2>
          <small>Room </small>
          <span class="code">{code}</span>
        </h2>
        <LinkRow link={link} />
        <p class="muted">{REACH_LINES[reach]}</p>
      </div>
      <QrCode link={link} />
    </section>
  );
}
