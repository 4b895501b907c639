import type { ProjectWithAssets } from "../../../assets/store.ts";
import { to2D, type Vec2 } from "../../../base/space.ts";
import type { Layer } from "../../../model/layer.ts";
import type { Level } from "../../../model/level.ts";
import { gridSpaceOf } from "../../../model/project.ts";
import { FOUR_SIDES } from "../../../resolve/walking/sides.ts";
import type { LayerChange } from "../level-editing.ts";

/** Whether nothing shows through a cell. Terrain that blocks the view does so everywhere but at its edge. */
function hidesAll({ project, assets }: ProjectWithAssets, layer: Layer, [x, y]: Vec2): boolean {
  const cell = layer.get2D(x, y);
  if (cell?.tile) return assets.tilesets.get(cell.family)?.isOpaque(cell.tile) === true;
  const isTerrain = project.terrain?.some(({ name }) => name === cell?.family) === true;
  return isTerrain && FOUR_SIDES.every((side) => layer.get2D(x + side.x, y + side.y)?.family === cell?.family);
}

/** A layer that hides tiles which were just painted on another, if all of them are hidden. */
export function layerCovering(
  source: ProjectWithAssets,
  level: Level,
  painted: readonly LayerChange[],
): Layer | undefined {
  const { layer } = painted[0];
  const space = gridSpaceOf(source.project, level, layer);
  const { offset = [0, 0], parallax, zIndex = 0 } = layer.style;
  const above = level.layers
    .filter(
      (other, index) => (other.style.zIndex ?? 0) - zIndex + Math.sign(index - level.layers.indexOf(layer)) / 2 > 0,
    )
    .filter(
      ({ visible, style }) => visible && (style.opacity ?? 1) === 1 && String(style.parallax) === String(parallax),
    )
    .map((other) => ({ other, otherSpace: gridSpaceOf(source.project, level, other) }))
    .filter(({ otherSpace }) => otherSpace.size.every((side, axis) => side >= space.size[axis]));
  const coverOf = ({ at }: LayerChange): Layer | undefined => {
    const [x, y] = space.centreOf(...to2D(at));
    return above.find(({ other, otherSpace }) => {
      const [left, top] = other.style.offset ?? [0, 0];
      return hidesAll(source, other, otherSpace.cellAt([x + offset[0] - left, y + offset[1] - top]));
    })?.other;
  };
  return painted.every(coverOf) ? coverOf(painted[0]) : undefined;
}
