import { Widget } from './widget.ts';

/** A few words that pop up and go. The next one replaces the last. */
export class Banner {
  readonly widget: Widget;
  private secondsLeft = 0;

  constructor(className: string) {
    this.widget = new Widget(className);
    this.widget.element.role = 'status';
  }

  /** `look` is a class name that sets the colour. */
  say(title: string, detail: string, seconds: number, look = ''): void {
    const words = new Widget(
      `hud-pop ${look}`,
      new Widget('hud-title', title),
      new Widget('hud-detail', detail),
    );
    this.widget.element.replaceChildren(words.element);
    this.secondsLeft = seconds;
  }

  update(seconds: number): void {
    if (this.secondsLeft <= 0) return;
    this.secondsLeft -= seconds;
    if (this.secondsLeft <= 0) this.clear();
  }

  clear(): void {
    this.secondsLeft = 0;
    this.widget.element.replaceChildren();
  }
}
