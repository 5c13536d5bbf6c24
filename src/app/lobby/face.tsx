import { useLayoutEffect, useRef } from 'preact/hooks';

type Portray = (outfit: number, canvas: HTMLCanvasElement) => Promise<void>;

/** A portrait has each team's penguin. This square of it holds one head, with its hat and scarf. */
const PORTRAIT = { width: 360, height: 180 };
const HEAD = { lefts: [36, 184], top: 16, side: 140 };

let portray: Portray | undefined;
const portraits = new Map<number, Promise<HTMLCanvasElement>>();

export function paintFacesWith(painter: Portray): void {
  portray = painter;
}

function portraitOf(outfit: number, paint: Portray): Promise<HTMLCanvasElement> {
  const canvas = Object.assign(document.createElement('canvas'), PORTRAIT);
  const portrait = portraits.get(outfit) ?? paint(outfit, canvas).then(() => canvas);
  portraits.set(outfit, portrait);
  return portrait;
}

/** A penguin's head, in its outfit once that is known. */
export function Face({ outfit, team }: { outfit?: number; team: number }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const { lefts, top, side } = HEAD;
    if (!outfit || !portray) return;
    void portraitOf(outfit, portray).then((portrait) =>
      canvas.current?.getContext('2d')?.drawImage(portrait, lefts[team], top, side, side, 0, 0, side, side),
    );
  }, [outfit, team]);
  return <canvas ref={canvas} class="face" width={HEAD.side} height={HEAD.side} data-outfit={outfit} />;
}
