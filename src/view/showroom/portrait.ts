import { COLORS } from '../effects/sprays.ts';
import { Vec3 } from '../math/vec3.ts';
import type { ViewSettings } from '../settings.ts';
import type { Showroom } from './showroom.ts';

/**
 * Paints an outfit, as each team wears it, on a flat canvas. It borrows the game's own canvas, whose next frame
 * is drawn before the browser shows it.
 */
export function paintPortrait(
  showroom: Showroom,
  outfit: number,
  target: HTMLCanvasElement,
  settings: ViewSettings,
): void {
  const { stage, penguins } = showroom;
  const shape = target.width / target.height / (stage.width / stage.height);
  const [width, height] = [Math.min(1, shape), Math.min(1, 1 / shape)];
  for (const team of [0, 1]) {
    const side = team ? -1 : 1;
    penguins[team].gait.express(0, false, false, Number.POSITIVE_INFINITY);
    penguins[team].gait.seconds = 1;
    penguins[team].meshes.dress({ seat: team, team, outfit });
    penguins[team].stand(new Vec3(0, 36 * side, 0), 0.3 * side, false);
  }
  showroom.frame({ left: 0, top: 0, width, height }, 130, [14, 78]);
  showroom.render(COLORS.ice, 0, settings);
  showroom.clear();
  const { canvas } = stage;
  const pen = target.getContext('2d');
  pen?.drawImage(
    canvas,
    0,
    0,
    canvas.width * width,
    canvas.height * height,
    0,
    0,
    target.width,
    target.height,
  );
}
