import { button, type Child, el } from './dom.ts';

const MAX_NOTICES = 3;
const NOTICE_MS = 5000;
/** Time to pause the game and reach for the button. */
const ACTION_NOTICE_MS = 20_000;

const notices = el('div', { className: 'notices', role: 'status' });
document.body.append(notices);

/** A short message over whatever screen is showing. It goes away by itself. */
export function notify(message: Child, action?: { label: string; run(): void }): void {
  const notice = el(
    'div',
    'notice',
    el('span', {}, message),
    action && button(action.label, action.run, 'small'),
  );
  notices.append(notice);
  if (notices.childElementCount > MAX_NOTICES) notices.firstElementChild?.remove();
  setTimeout(() => notice.remove(), action ? ACTION_NOTICE_MS : NOTICE_MS);
}
