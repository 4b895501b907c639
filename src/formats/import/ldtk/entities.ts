import { withoutUndefined } from "../../../base/collections.ts";
import type { Vec2 } from "../../../base/space.ts";
import type { Region } from "../../../model/image-region.ts";
import type { LayerObject } from "../maps/tile-map.ts";
import { fieldsOf } from "./fields.ts";
import type { Definitions, LdtkEntity } from "./schema.ts";
import type { LdtkTiles } from "./tiles.ts";

type EntityDefinition = Definitions["entities"][number];

/** `grid` is the side of the layer's cells, and `spareId` is for an entity of an old file, which has no id. */
export function objectOf(ldtkTiles: LdtkTiles, entity: LdtkEntity, grid: number, spareId: string): LayerObject {
  const definition = ldtkTiles.definitions.entities.find(({ uid }) => uid === entity.defUid);
  const size: Vec2 = [entity.width ?? definition?.width ?? 0, entity.height ?? definition?.height ?? 0];
  const pivot = entity.__pivot ?? [definition?.pivotX ?? 0, definition?.pivotY ?? 0];
  const object: LayerObject = {
    kind: entity.__identifier,
    id: entity.iid ?? spareId,
    position: [entity.px[0] - pivot[0] * size[0], entity.px[1] - pivot[1] * size[1]],
    size,
    ...(definition?.renderMode === "Ellipse" && { outline: "ellipse" }),
    properties: Object.fromEntries(entity.fieldInstances.map((field) => [field.__identifier, field.__value])),
    fields: fieldsOf(ldtkTiles.definitions, entity.fieldInstances, grid),
  };
  if (!entity.__tile) return object;
  const { tilesetUid, x, y, w, h } = entity.__tile;
  const region: Region = [x, y, w, h];
  const { tile, isWhole } = ldtkTiles.tileAt(tilesetUid, region);
  const drawing = drawingOf(definition, region, size, pivot);
  const isAllOfTile = isWhole && String(drawing.region) === String(region);
  return { ...object, tile, tileDrawing: withoutUndefined({ ...drawing, ...(isAllOfTile && { region: undefined }) }) };
}

/** How much a picture is scaled in each of the modes that keep its shape, given how much each side would have to be. */
const SCALES: Record<string, ((across: number, down: number) => number) | undefined> = {
  FitInside: Math.min,
  Cover: Math.max,
  FullSizeCropped: () => 1,
  FullSizeUncropped: () => 1,
};

/** Lays a picture in an entity's box by its `tileRenderMode`. The pivots of the two lie on each other. */
function drawingOf(
  definition: EntityDefinition | undefined,
  region: Region,
  box: Vec2,
  pivot: Vec2,
): NonNullable<LayerObject["tileDrawing"]> {
  const { tileRenderMode: mode = "Stretch", tileOpacity = 1, nineSliceBorders = [] } = definition ?? {};
  const opacity = tileOpacity < 1 ? tileOpacity : undefined;
  const [top = 0, right = 0, bottom = 0, left = 0] = mode === "NineSlice" ? nineSliceBorders : [];
  if (mode === "NineSlice" || mode === "Repeat")
    return { region, size: box, opacity, borders: [left, top, right, bottom] };
  const scale = Object.hasOwn(SCALES, mode) ? SCALES[mode]?.(box[0] / region[2], box[1] / region[3]) : undefined;
  if (!scale || !Number.isFinite(scale)) return { region, opacity };
  const both = (of: (axis: number) => number): Vec2 => [Number(of(0).toFixed(4)), Number(of(1).toFixed(4))];
  const size = both((axis) => Math.min(region[axis + 2] * scale, mode === "FullSizeUncropped" ? Infinity : box[axis]));
  const shown = both((axis) => size[axis] / scale);
  const start = both((axis) => region[axis] + (region[axis + 2] - shown[axis]) * pivot[axis]);
  const offset = both((axis) => (box[axis] - size[axis]) * pivot[axis]);
  return { region: [...start, ...shown], size, opacity, offset: offset.some(Boolean) ? offset : undefined };
}
