import type { ComponentChildren } from 'preact';
import type { Screen } from '../screen.ts';
import { Button, type Offer } from '../ui/button.tsx';

interface MessageProps {
  /** A problem's face is frozen, and a wait's waddles. */
  face: 'frozen' | 'waddling';
  title: string;
  children: ComponentChildren;
  isOpaque?: boolean;
}

function Message({ face, title, children, isOpaque }: MessageProps) {
  return (
    <div class={isOpaque ? 'screen opaque' : 'screen'}>
      <section class="panel message" role={face === 'frozen' ? 'alert' : 'status'}>
        <span class={`face ${face}`} />
        <h2>{title}</h2>
        {children}
      </section>
    </div>
  );
}

/** Says what went wrong, and offers ways on. The first of them has the focus. */
export function problemScreen(
  title: string,
  advice: ComponentChildren,
  ...waysOn: (Offer | false)[]
): Screen {
  const offers = waysOn.filter((offer) => offer !== false);
  const content = (
    <Message face="frozen" title={title}>
      <p>{advice}</p>
      <div class="row">
        {offers.map(({ label, run, look }, at) => (
          <Button key={label} look={look} autofocus={at === 0} onClick={() => run()}>
            {label}
          </Button>
        ))}
      </div>
    </Message>
  );
  return { content };
}

/** A wait that can always be given up. `detail` may be a signal. */
export function waitingScreen(
  title: string,
  cancel: () => void,
  detail?: ComponentChildren,
  label = 'Cancel',
): Screen {
  const content = (
    <Message face="waddling" title={title}>
      {detail && <p class="muted">{detail}</p>}
      <Button onClick={() => cancel()}>{label}</Button>
    </Message>
  );
  return { content, back: cancel };
}

/** Covers the view while a match loads. Its only way out leaves the room, so Escape does not take it. */
export function loadingScreen(title: string, leave: () => void, progress: ComponentChildren): Screen {
  const content = (
    <Message face="waddling" title={title} isOpaque>
      {progress}
      <Button onClick={() => leave()}>Leave</Button>
    </Message>
  );
  return { content, draw() {} };
}
