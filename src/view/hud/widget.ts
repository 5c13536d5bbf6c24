import { TEAMS } from '../teams.ts';

const SVG = 'http://www.w3.org/2000/svg';

/** Drawn in a 24-unit square. */
const ICONS = {
  flake: 'M12 2v20M3.3 7l17.4 10M3.3 17L20.7 7M9 3.5l3 3 3-3M9 20.5l3-3 3 3',
  flame: 'M12 2c1 5 7 7 7 13a7 7 0 0 1-14 0c0-3 1.5-4.5 3-6 .3 2 1 2.7 2 3-.5-4 0-7 2-10z',
  star: 'M12 2.5l2.9 6.2 6.6.8-4.9 4.6 1.3 6.7-5.9-3.3-5.9 3.3 1.3-6.7L2.5 9.5l6.6-.8z',
  cross: 'M5 5l14 14M19 5L5 19',
  swap: 'M4 8h15l-4-4M20 16H5l4 4',
  ticks: 'M1 1l3.5 3.5M23 1l-3.5 3.5M1 23l3.5-3.5M23 23l-3.5-3.5',
  alert: 'M12 4v10M12 20v.1',
  mug: 'M4 6h12v11a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3zM16 9h2a3 3 0 0 1 0 7h-2',
  fish: 'M24 12C20 4 11 4 6 10L0 6v12l6-4c5 6 14 6 18-2zM17 9a1.5 1.5 0 1 0 .1 0z',
  steps: 'M4 16C0 5 11 2 10 16zM4 18h6v1a3 3 0 0 1-6 0zM14 12c-1-14 10-11 6 0zM14 14h6v1a3 3 0 0 1-6 0z',
  circle: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z',
  triangle: 'M12 3l10 17.5H2z',
} as const;
export type IconName = keyof typeof ICONS;

export function icon(name: IconName): SVGElement {
  const svg = document.createElementNS(SVG, 'svg');
  svg.setAttribute('viewBox', '0 0 24 24');
  svg.setAttribute('class', `hud-icon hud-icon-${name}`);
  svg.setAttribute('aria-hidden', 'true');
  svg.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', ICONS[name]);
  return svg;
}

export function badge(team: number): SVGElement {
  return icon(TEAMS[team].shape);
}

/** An element that is told its state on every frame, and touches the page only when that has changed. */
export class Widget {
  readonly element = document.createElement('div');
  isShown = true;
  private text = '';
  private mode = '';
  private amount = Number.NaN;
  private place = Number.NaN;

  /** Strings become text, never markup. */
  constructor(className: string, ...children: (Widget | Node | string)[]) {
    this.element.className = className;
    this.element.append(...children.map((child) => (child instanceof Widget ? child.element : child)));
  }

  /** Returns `isShown`, so that the caller can skip the rest. */
  show(isShown: boolean): boolean {
    if (isShown !== this.isShown) this.element.hidden = !isShown;
    this.isShown = isShown;
    return isShown;
  }

  setText(text: string): this {
    if (text !== this.text) this.element.textContent = text;
    this.text = text;
    return this;
  }

  /** For the style sheet, as `data-mode`. */
  setMode(mode: string): this {
    if (mode !== this.mode) this.element.dataset.mode = mode;
    this.mode = mode;
    return this;
  }

  /** For the style sheet, as `--amount`, in hundredths. */
  setAmount(amount: number): this {
    const hundredths = Math.round(amount * 100);
    if (hundredths !== this.amount) this.element.style.setProperty('--amount', String(hundredths / 100));
    this.amount = hundredths;
    return this;
  }

  /** In CSS pixels from the top left corner. */
  moveTo(x: number, y: number): this {
    const left = Math.round(x);
    const top = Math.round(y);
    const place = left * 16_384 + top;
    if (place !== this.place) this.element.style.transform = `translate(${left}px,${top}px)`;
    this.place = place;
    return this;
  }
}

export function teamClass(team: number): string {
  return `hud-team${team}`;
}
