import type { PenguinShapes } from '../bodies/penguin-meshes.ts';
import type { Stage } from '../gl/stage.ts';
import type { ViewSettings } from '../settings.ts';
import { Podium } from './podium.ts';
import { paintPortrait } from './portrait.ts';
import { Showroom } from './showroom.ts';

export function openShowroom(stage: Stage, shapes: PenguinShapes) {
  const showroom = new Showroom(stage, shapes);
  const podium = new Podium(showroom);
  stage.canvas.after(podium.widget.element);
  return {
    podium,
    portray: (outfit: number, target: HTMLCanvasElement, settings: ViewSettings) =>
      paintPortrait(showroom, outfit, target, settings),
    destroy(): void {
      showroom.container.destroy(true);
      podium.widget.element.remove();
    },
  };
}
export type Shows = ReturnType<typeof openShowroom>;
