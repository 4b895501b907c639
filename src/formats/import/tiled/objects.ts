import { dirname } from "pathe";
import { getOrInsert, withoutUndefined } from "../../../base/collections.ts";
import { pathFrom } from "../../../base/files.ts";
import { problemsOf } from "../../../base/problem.ts";
import type { Vec2 } from "../../../base/space.ts";
import { cornersOf, tidyPoint, turnPoint } from "../../../geometry/outlines.ts";
import { DEFAULT_FONT_SIZE, type EntityLabel, TEXT_ALIGNS, VERTICAL_ALIGNS } from "../../../model/entities/figure.ts";
import { TRANSPOSE } from "../../../model/image-region.ts";
import type { LayerObject } from "../maps/tile-map.ts";
import { channelsOf, hexOf } from "./colors.ts";
import { readTiledFile } from "./file.ts";
import type { GidTable, TilesetReader } from "./gids.ts";
import { type GridSettings, isSlanted, placeInPixels, stepInPixels } from "./grid.ts";
import { fieldsOf, propertiesOf } from "./properties.ts";
import { type TiledLayer, type TiledObject, templateSchema } from "./schema.ts";
import { boxKindOf } from "./tile-shapes.ts";
import type { TiledSources } from "./tileset.ts";

interface Template {
  base?: TiledObject;
  shown?: ReturnType<GidTable>;
}

/** Where a tile object's `x` and `y` lie in its box, from 0 to 1. */
function originOf(alignment: string, { orientation }: GridSettings): Vec2 {
  if (alignment === "unspecified") return [orientation === "isometric" ? 0.5 : 0, 1];
  const along = (start: string, end: string): number =>
    alignment.includes(start) ? 0 : alignment.includes(end) ? 1 : 0.5;
  return [along("left", "right"), along("top", "bottom")];
}

/** Where a tile lies in its object's box. It is scaled with its offset, and may keep its shape. */
function drawingOf(shown: NonNullable<ReturnType<GidTable>>, box: Vec2, opacity = 1): LayerObject["tileDrawing"] {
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
    opacity: opacity < 1 ? Math.max(0, opacity) : undefined,
  };
}

function labelOf(written: NonNullable<TiledObject["text"]>, size: Vec2, opacity = 1): EntityLabel {
  const { text, fontfamily, pixelsize = DEFAULT_FONT_SIZE, halign, valign } = written;
  const [red, green, blue, alpha] = channelsOf(written.color) ?? [0, 0, 0, 1];
  const color = hexOf([red, green, blue, alpha * Math.min(1, Math.max(0, opacity))]).replace(/ff$/, "");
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
  own: TiledObject,
  base: TiledObject | undefined,
  size: Vec2,
): Pick<LayerObject, "outline" | "points" | "size"> {
  const { polygon, polyline } = own.polygon || own.polyline ? own : (base ?? own);
  const given = (polygon ?? polyline)?.map(({ x, y }): Vec2 => [x, y]);
  const kind = boxKindOf(own.ellipse || own.capsule ? own : (base ?? own));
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
  private readonly templates = new Map<string, Promise<Template>>();
  private readonly ids = new Set<string>();

  constructor(sources: TiledSources, tilesets: TilesetReader, map: ObjectReader["map"]) {
    this.sources = sources;
    this.tilesets = tilesets;
    this.map = map;
  }

  /**
   * Reads a layer's objects. Unless the draw order is manual, tiles and text are sorted from the top down, as Tiled draws
   * them. Other objects keep their places in the list.
   */
  async readLayer({ objects, draworder }: TiledLayer): Promise<LayerObject[]> {
    const all: { object: LayerObject; y: number }[] = [];
    for (const own of objects) all.push({ object: await this.read(own), y: own.y ?? 0 });
    const drawn = all.filter(({ object }) => object.tile ?? object.label);
    if (draworder === "topdown") drawn.sort((a, b) => a.y - b.y);
    let next = 0;
    return all.map(({ object }) => ((object.tile ?? object.label) ? drawn[next++].object : object));
  }

  private async read(own: TiledObject): Promise<LayerObject> {
    const { grid } = this.map;
    const template = own.template ? await this.template(own.template) : {};
    const { base } = template;
    const object = { ...base, ...own };
    const shown = own.gid ? this.map.gids(own.gid) : template.shown;
    const { name, text, rotation = 0, opacity } = object;
    // An object overrides its template's size only if it sets both the width and the height.
    const { width, height } = base && !(own.width && own.height) ? base : own;
    const size: Vec2 = [width || shown?.size?.[0] || 0, height || shown?.size?.[1] || 0];
    const origin = shown ? originOf(shown.tileset.objectalignment, grid) : [0, 0];
    const [left, up] = turnPoint([origin[0] * size[0], origin[1] * size[1]], rotation);
    const [x, y] = placeInPixels(grid, [object.x ?? 0, object.y ?? 0]);
    const kind = own.class || own.type || base?.class || base?.type || shown?.tile.label || "";
    const properties = this.sources.classes.resolve(kind, [
      ...(text ? [{ name: "text", type: "string", value: text.text }] : []),
      ...(shown?.properties ?? []),
      ...(base?.properties ?? []),
      ...own.properties,
    ]);

    return {
      kind,
      id: this.claim(own.id),
      ...(name && { name }),
      position: [x - left, y - up],
      ...(shown || text ? { size } : outlineOf(grid, own, base, size)),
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

  private template(source: string): Promise<Template> {
    const path = pathFrom(dirname(this.map.path), source);
    return getOrInsert(this.templates, path, async () => {
      try {
        const { object, tileset } = await readTiledFile(this.sources.context.files, path, "template", templateSchema);
        const gids = await this.tilesets.tableOf(path, tileset ? [tileset] : [], this.map.grid);
        return { base: object, shown: gids(object.gid ?? 0) };
      } catch (error) {
        const [{ message }] = problemsOf(error);
        this.sources.context.warn(
          `objects lack what their template gives them: ${message} Restore it, or locate it in Tiled.`,
        );
        return {};
      }
    });
  }
}
