import type { Vec2 } from "../../base/space.ts";
import type { MapObject } from "../../model/map-object.ts";
import type { PartRule } from "../../model/settings/part-rules.ts";
import { type FoundPart, GROWTH_STEPS, mergeProperties } from "./part.ts";

/**
 * Turns a map's object into a part. The rule's `grow` says which corner of the object's box is the anchor, and which
 * side is the length.
 */
export function partOfObject(
  source: MapObject,
  rule: PartRule | undefined,
  layer: { name: string; tileSize: Vec2 },
): FoundPart {
  const { kind, id, name, position: corner, size, rotation, points } = source;
  const { tileSize } = layer;
  const grow = rule?.grow ?? "single";
  const step = GROWTH_STEPS[grow];
  const [across, down] = size.map((pixels, axis) => Math.max(1, Math.round(pixels / tileSize[axis])));
  const length = grow === "single" ? 1 : step[0] === 0 ? down : across;
  const [right, below] = size.map((pixels, axis) => (step[axis] < 0 && pixels > 0 ? pixels - tileSize[axis] : 0));
  const angle = ((rotation ?? 0) * Math.PI) / 180;
  const position: Vec2 = [
    corner[0] + right * Math.cos(angle) - below * Math.sin(angle),
    corner[1] + right * Math.sin(angle) + below * Math.cos(angle),
  ];
  // A box that is a little off the grid belongs to the cell that it mostly fills.
  const [x, y] = position.map((pixels, axis) =>
    Math.floor((pixels + Math.min(size[axis], tileSize[axis]) / 2) / tileSize[axis]),
  );
  const properties = mergeProperties(rule?.properties, source.properties);
  const part = {
    kind,
    x,
    y,
    length,
    ...(grow === "rectangle" && { height: down }),
    layer: layer.name,
    ...(properties && { properties }),
    object: { id, name, position: corner, size, rotation, points },
  };
  return { part, rule, position, source };
}
