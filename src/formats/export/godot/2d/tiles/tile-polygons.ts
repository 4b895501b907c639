/** A tile's colliders, navigation and occluders, as the properties of a tile in Godot. */

import earcut from "earcut";
import { getOrInsert } from "../../../../../base/collections.ts";
import type { Vec2 } from "../../../../../base/space.ts";
import { simplePieces } from "../../../../../geometry/outlines.ts";
import type { TileCollider, TilePolygon, TileSettings } from "../../../../../model/tiles/tileset.ts";
import { type NodeProperties, real, vector2, vector2s } from "../../text.ts";
import { trueIf } from "../../values.ts";
import type { TileSetText } from "../tile-set.ts";

/** `place` takes a polygon's points to pixels from the middle of the cell. */
export function tilePolygons(
  set: TileSetText,
  { collision = [], navigation = [], occluders = [] }: TileSettings,
  place: (points: readonly Vec2[]) => Vec2[],
): NodeProperties {
  const properties: NodeProperties = {};
  for (const [layer, all] of byLayer(collision, (each) => physicsLayerOf(set, each))) {
    for (const [index, { points, oneWay, velocity }] of all.entries()) {
      properties[`${layer}/linear_velocity`] ??= velocity && vector2(velocity);
      properties[`${layer}/polygon_${index}/points`] = vector2s(place(points));
      properties[`${layer}/polygon_${index}/one_way`] = trueIf(oneWay);
    }
  }
  for (const [layer, all] of byLayer(navigation, ({ layers = 1 }) =>
    set.layer("navigation", { layers: `${layers}` }),
  )) {
    const outlines = all.map(({ points }) => place(points));
    properties[`${layer}/polygon`] = set.resource("NavigationPolygon", navigationPolygon(outlines));
  }
  const occlusionLayerOf = ({ layers = 1 }: TilePolygon): string => set.layer("occlusion", { light_mask: `${layers}` });
  for (const [layer, all] of byLayer(occluders, occlusionLayerOf)) {
    for (const [index, { points }] of all.entries()) {
      const polygon = vector2s(place(points));
      properties[`${layer}/polygon_${index}/polygon`] = set.resource("OccluderPolygon2D", { polygon });
    }
  }
  return properties;
}

/** Godot refuses a polygon that crosses itself or has no area, which other editors allow. */
export const simplePolygons = <T extends TilePolygon>(polygons: readonly T[]): T[] =>
  polygons.flatMap((polygon) => simplePieces(polygon.points).map((points) => ({ ...polygon, points })));

function byLayer<T extends TilePolygon>(polygons: readonly T[], layerOf: (polygon: T) => string): Map<string, T[]> {
  const layers = new Map<string, T[]>();
  for (const polygon of simplePolygons(polygons)) getOrInsert(layers, layerOf(polygon), () => []).push(polygon);
  return layers;
}

function physicsLayerOf(set: TileSetText, { layers = 1, friction = 1, bounce = 0 }: TileCollider): string {
  if (friction === 1 && bounce === 0) return set.physicsLayer(layers);
  const physics_material = set.resource("PhysicsMaterial", { friction: real(friction), bounce: real(bounce) });
  return set.physicsLayer(layers, { physics_material });
}

/** Godot finds paths on convex polygons, and its editor shows the outlines. */
function navigationPolygon(outlines: readonly Vec2[][]): NodeProperties {
  let count = 0;
  const polygons = outlines.flatMap((outline) => {
    const first = count;
    count += outline.length;
    return convexPieces(outline).map((piece) => `PackedInt32Array(${piece.map((index) => first + index).join(", ")})`);
  });
  return {
    vertices: vector2s(outlines.flat()),
    polygons: `Array[PackedInt32Array]([${polygons.join(", ")}])`,
    outlines: `Array[PackedVector2Array]([${outlines.map(vector2s).join(", ")}])`,
  };
}

/** The indices of an outline's points: all in one piece if it is convex, and otherwise as triangles. */
function convexPieces(outline: readonly Vec2[]): number[][] {
  const turns = outline.map(([x, y], index) => {
    const [[fromX, fromY], [toX, toY]] = [outline.at(index - 1) as Vec2, outline[(index + 1) % outline.length]];
    return (x - fromX) * (toY - y) - (y - fromY) * (toX - x);
  });
  if (turns.every((turn) => turn >= 0) || turns.every((turn) => turn <= 0)) return [[...outline.keys()]];
  const indices = earcut(outline.flat());
  return Array.from({ length: indices.length / 3 }, (_, index) => indices.slice(index * 3, index * 3 + 3));
}
