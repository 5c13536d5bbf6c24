import { encode } from 'uqr';
import type { Reach } from '../../net/peerjs/reach.ts';
import { button, el } from '../ui/dom.ts';

/** How others get into a room. */
export interface Invitation {
  code: string;
  link: string;
  reach: Reach;
}

const REACH_LINES: Record<Reach, string> = {
  computer: 'Only this computer can open the link: try a second tab.',
  network: 'Anyone on your network can open the link.',
  internet: 'Anyone on the internet can open the link.',
};
const COPIED_MS = 1500;

function qrCode(link: string): HTMLElement {
  const { data, size } = encode(link, { border: 2 });
  const canvas = el('canvas', {
    className: 'qr',
    width: size,
    height: size,
    role: 'img',
    'aria-label': 'QR code of the link',
  });
  const paper = canvas.getContext('2d');
  for (const [y, row] of data.entries()) {
    for (const [x, isDark] of row.entries()) if (isDark) paper?.fillRect(x, y, 1, 1);
  }
  return canvas;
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
function linkRow({ link }: Invitation): HTMLElement {
  const box = el('input', {
    type: 'text',
    className: 'grow',
    value: link,
    readOnly: true,
    'aria-label': 'Invitation link',
  });
  box.onfocus = () => box.select();
  const copy = button(
    'Copy link',
    async () => {
      const isCopied = await copyFrom(box);
      copy.textContent = isCopied ? 'Copied!' : 'Copy it by hand';
      if (isCopied) copy.focus();
      setTimeout(() => copy.replaceChildren('Copy link'), COPIED_MS);
    },
    'accent',
  );
  return el('div', 'row link', box, copy);
}

export function invitePanel(invitation: Invitation): HTMLElement {
  return el(
    'section',
    'panel invite',
    el(
      'div',
      'stack grow',
      el('h2', {}, el('small', {}, 'Room '), el('span', 'code', invitation.code)),
      linkRow(invitation),
      el('p', 'muted', REACH_LINES[invitation.reach]),
    ),
    qrCode(invitation.link),
  );
}
