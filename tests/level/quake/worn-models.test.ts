import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { joinArchive } from '../../../src/level/quake/archive.ts';
import { box, buildBsp, buildPk3, buildTga, levelOf, loadFiles } from './build-map.ts';

/** One triangle that faces up, clockwise from above. */
function buildMd3() {
  const file = Buffer.alloc(344);
  file.write('IDP3');
  file.writeInt32LE(1, 84);
  file.writeInt32LE(108, 100);
  const surface = file.subarray(108);
  for (const [at, word] of [3, 1, 176, 108, 188, 212, 236].entries()) surface.writeInt32LE(word, 80 + at * 4);
  surface.write('models\\Blade.tga', 108);
  for (const corner of [0, 1, 2]) surface.writeInt32LE(corner, 176 + corner * 4);
  surface.writeFloatLE(0.5, 196);
  surface.writeInt16LE(8 * 64, 222);
  surface.writeInt16LE(100 * 64, 228);
  return new Uint8Array(file);
}

const FAN = {
  classname: 'func_rotating',
  origin: '0 0 300',
  model2: '/models/fan.md3',
  brushes: [box([-100, -8, -8], [100, 8, 8])],
};
const withModel = (md3, entities = [FAN]) =>
  levelOf({ entities, faces: [] }, { 'models/fan.md3': md3, 'models/blade.tga': buildTga() });

describe('an .md3 that a brush model wears', () => {
  it('is drawn on its mover, by a guest too, and leaves the hash alone', () => {
    const { bundle } = loadFiles({
      'test.bsp': buildBsp({ entities: [FAN], faces: [] }),
      'a.zip': buildPk3({ 'top/models/fan.md3': buildMd3(), 'top/models/blade.tga': buildTga() }),
    });
    const { scenery, warnings, physics } = loadFiles({ 'bundle.pk3': joinArchive(bundle) }).level;
    const { mesh, faces, materials } = scenery;
    expect([warnings, faces.map(({ mover }) => mover)]).toEqual([[], [0]]);
    expect(materials[0]).toMatchObject({ name: 'models/blade', stages: [{ images: [0] }, {}] });
    expect([...mesh.positions]).toEqual([0, 0, 0, 0, 8, 0, 100, 0, 0]);
    expect([...mesh.uvs]).toEqual([0, 0, 0.5, 0, 0, 0]);
    expect([...mesh.normals.subarray(0, 3)]).toEqual([0, 0, 1]);
    expect([...mesh.indices]).toEqual([2, 1, 0]);
    expect(physics.hash).toBe(levelOf({ entities: [FAN] }).physics.hash);
  });

  it.each([
    ['it is missing', buildMd3(), [{ ...FAN, model2: 'gone.md3' }]],
    ['it is not an MD3 model', buildTga(), [FAN]],
    ['it is damaged or cut short', buildMd3().slice(0, -1), [FAN]],
    ['it would pass the limit on models', Buffer.concat([buildMd3(), Buffer.alloc(2 ** 20)]), [FAN, FAN]],
  ])('is named in a warning if %s', (cause, md3, entities) => {
    expect(withModel(md3, entities).warnings).toEqual([
      expect.stringContaining(`Model left out, as ${cause}: `),
    ]);
  });

  it('never costs the map, however it is damaged', () => {
    fc.assert(
      fc.property(fc.nat(85), fc.constantFrom(-1, 0, 2, 33, 300, 2 ** 31 - 1), (word, value) => {
        const md3 = buildMd3();
        new DataView(md3.buffer).setInt32(word * 4, value, true);
        const { positions, uvs, indices } = withModel(md3).scenery.mesh;
        return (
          [...positions, ...uvs].every(Number.isFinite) && indices.every((at) => at * 3 < positions.length)
        );
      }),
      { seed: 18, numRuns: 80 },
    );
  });
});
