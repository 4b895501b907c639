import { getOrInsert, withoutUndefined } from "../../../base/collections.ts";
import type { Vec2 } from "../../../base/space.ts";
import { cornersOf, tidyPoint, turnPoint } from "../../../geometry/outlines.ts";
import { DEFAULT_FONT_SIZE, type EntityLabel, TEXT_ALIGNS, VERTICAL_ALIGNS } from "../../../model/entities/figure.ts";
import { TRANSPOSE } from "../../../model/image-region.ts";
import type { LayerObject } from "../maps/tile-map.ts";
import { channelsOf, hexOf } from "./colors.ts";
import type { GidTable, TilesetReader } from "./gids.ts";
import { type GridSettings, isSlanted, placeInPixels, stepInPixels } from "./grid.ts";
import { fieldsOf, propertiesOf } from "./properties.ts";
import type { TiledLayer, TiledObject } from "./schema.ts";
import { type TiledTemplate, withTemplate } from "./templates.ts";
import { boxKindOf } from "./tile-shapes.ts";
import type { TiledSources } from "./tileset.ts";

/** Where a tile object's `x` and `y` lie in its box, from 0 to 1. */
function originOf(alignment: string, { orientation }: GridSettings): Vec2 {
  if (alignment === "unspecified") return [orientation === "isometric" ? 0.5 : 0, 1];
  const along = (start: string, end: string): number =>
    alignment.includes(start) ? 0 : alignment.includes(end) ? 1 : 0.5;
  return [along("left", "right"), along("top", "bottom")];
}

/** Where a tile lies in its object's box. It is scaled with its offset, and may keep its shape. */
function drawingOf(shown: NonNullable<ReturnType<GidTable>>, box: Vec2, opacity: number): LayerObject["tileDrawing"] {
  const { size: own = box, flip, tileset } = shown;
  const stretch = box.map((length, axis) => length / (own[axis] || 1));
  const [across, down] = tileset.fillmode === "stretch" ? stretch : stretch.map(() => Math.min(...stretch));
  const [width, height] = flip & TRANSPOSE ? [own[1] * down, own[0] * across] : [own[0] * across, own[1] * down];
  // A transposed box keeps its bottom left corner.
  const centre = flip & TRANSPOSE ? [box[1] / 2, box[1] - box[0] / 2] : [box[0] / 2, box[1] / 2];
  const { x = 0, y = 0 } = tileset.tileoffset ?? {};
  const offset = tidyPoint([centre[0] - width / 2 + x * across, centre[1] - height / 2 + y * down]);
  const size = tidyPoint([width, height]);
  return {
    offset: offset.some(Boolean) ? offset : undefined,
    size: String(size) === String(flip & TRANSPOSE ? own.toReversed() : own) ? undefined : size,
    opacity: opacity < 1 ? opacity : undefined,
  };
}

function labelOf(written: NonNullable<TiledObject["text"]>, size: Vec2, opacity: number): EntityLabel {
  const { text, fontfamily, pixelsize = DEFAULT_FONT_SIZE, halign, valign } = written;
  const [red, green, blue, alpha] = channelsOf(written.color) ?? [0, 0, 0, 1];
  const color = hexOf([red, green, blue, alpha * opacity]).replace(/ff$/, "");
  const flags = (["bold", "italic", "underline", "strikeout", "wrap"] as const).filter((flag) => written[flag]);
  return {
    text,
    size,
    ...withoutUndefined({
      font: fontfamily || undefined,
      fontSize: pixelsize > 0 && pixelsize !== DEFAULT_FONT_SIZE ? pixelsize : undefined,
      color: color === "#000000" ? undefined : color,
      align: TEXT_ALIGNS.find((each) => each === halign?.replace("center", "centre")),
      verticalAlign: VERTICAL_ALIGNS.find((each) => each === valign?.replace("center", "centre")),
    }),
    ...Object.fromEntries(flags.map((flag) => [flag, true])),
  };
}

/** The shape of an object that shows nothing. On a slanted grid a box is slanted too, and so becomes a polygon. */
function outlineOf(
  grid: GridSettings,
  object: TiledObject,
  size: Vec2,
): Pick<LayerObject, "outline" | "points" | "size"> {
  const { polygon, polyline } = object;
  const given = (polygon ?? polyline)?.map(({ x, y }): Vec2 => [x, y]);
  const kind = boxKindOf(object);
  const outline = polyline ? "polyline" : "polygon";
  if (!isSlanted(grid)) return given ? { outline, points: given, size } : { outline: kind, size };
  if (!given && !size.some(Boolean)) return { size };
  const points = (given ?? cornersOf(kind, size)).map((point) => tidyPoint(stepInPixels(grid, point)));
  // The size says how many cells the box covers, and an isometric map measures both of a cell's sides by its height.
  const widening = grid.orientation === "isometric" ? grid.tilewidth / grid.tileheight : 1;
  return { outline, points, size: [size[0] * widening, size[1]] };
}

/** Reads a map's objects. Whatever an object does not set itself comes from its template, its tile, and then its class. */
export class ObjectReader {
  private readonly sources: TiledSources;
  private readonly tilesets: TilesetReader;
  private readonly map: { path: string; grid: GridSettings; gids: GidTable };
  private readonly templateTiles = new Map<TiledTemplate, Promise<GidTable>>();
  private readonly ids = new Set<string>();

  constructor(sources: TiledSources, tilesets: TilesetReader, map: ObjectReader["map"]) {
    this.sources = sources;
    this.tilesets = tilesets;
    this.map = map;
  }

  /**
   * Reads a layer's objects, and numbers them in the order in which Tiled draws them. Tiles and text are also listed in
   * that order, while other objects keep their places in the list.
   */
  async readLayer({ objects, draworder }: TiledLayer): Promise<LayerObject[]> {
    const all: { object: LayerObject; y: number }[] = [];
    for (const own of objects) all.push({ object: await this.read(own), y: own.y ?? 0 });
    const sorted = (draworder === "topdown" ? all.toSorted((a, b) => a.y - b.y) : all).map(({ object }) => object);
    for (const [order, object] of sorted.entries()) object.order = order;
    const isDrawn = ({ tile, label }: LayerObject): boolean => Boolean(tile ?? label);
    const drawn = sorted.filter(isDrawn).reverse();
    return all.map(({ object }) => (isDrawn(object) ? (drawn.pop() as LayerObject) : object));
  }

  private async read(own: TiledObject): Promise<LayerObject> {
    const { grid, path } = this.map;
    const template = await this.sources.templates.of(path, own);
    const object = withTemplate(own, template);
    const { name, text, gid = 0, width, height, rotation = 0 } = object;
    const opacity = Math.min(1, Math.max(0, object.opacity ?? 1));
    const shown = own.gid || !template ? this.map.gids(gid) : await this.tileOf(template);
    const size: Vec2 = [width || shown?.size?.[0] || 0, height || shown?.size?.[1] || 0];
    const origin = shown ? originOf(shown.tileset.objectalignment, grid) : [0, 0];
    const [left, up] = turnPoint([origin[0] * size[0], origin[1] * size[1]], rotation);
    const [x, y] = placeInPixels(grid, [object.x ?? 0, object.y ?? 0]);
    const kind = object.class || object.type || shown?.tile.label || "";
    const properties = this.sources.classes.resolve(kind, [
      ...(text ? [{ name: "text", type: "string", value: text.text }] : []),
      ...(shown?.properties ?? []),
      ...object.properties,
    ]);

    return {
      kind,
      id: this.claim(own.id),
      ...(name && { name }),
      position: [x - left, y - up],
      ...(shown || text ? { size } : outlineOf(grid, object, size)),
      ...(opacity < 1 && { opacity }),
      ...(rotation !== 0 && { rotation }),
      ...(text && !shown && { label: labelOf(text, size, opacity) }),
      ...(shown && { tile: shown.tile, flip: shown.flip, tileDrawing: drawingOf(shown, size, opacity) }),
      ...(object.visible === false && { hidden: true }),
      properties: propertiesOf(properties),
      fields: fieldsOf(properties),
    };
  }

  /** Makes an object's id unique. Old maps have no ids, and merging two edits of a map can repeat one. */
  private claim(id = 0): string {
    const distinct = id > 0 && !this.ids.has(String(id)) ? String(id) : `${id}-${this.ids.size + 1}`;
    this.ids.add(distinct);
    return distinct;
  }

  private async tileOf(template: TiledTemplate): Promise<ReturnType<GidTable>> {
    const { path, tileset, object } = template;
    if (!tileset) return undefined;
    const table = getOrInsert(this.templateTiles, template, () =>
      this.tilesets.tableOf(path, [tileset], this.map.grid),
    );
    return (await table)(object.gid ?? 0);
  }
}
