import { dirname } from "pathe";
import { getOrInsert } from "../../../base/collections.ts";
import { pathFrom } from "../../../base/files.ts";
import { problemsOf } from "../../../base/problem.ts";
import type { Vec2 } from "../../../base/space.ts";
import { toRadians } from "../../../geometry/rotation.ts";
import type { MapImportContext } from "../maps/context.ts";
import type { MapLayer } from "../maps/tile-map.ts";
import { readTiledFile } from "./file.ts";
import type { GidTable, TilesetReader } from "./gids.ts";
import { fieldsOf, propertiesOf } from "./properties.ts";
import { type TiledLayer, type TiledObject, templateSchema } from "./schema.ts";

interface Template {
  base?: TiledObject;
  shown?: ReturnType<GidTable>;
}

/** Where a tile object's `x` and `y` lie in its box, from 0 to 1. */
function originOf(alignment: string, grid: string): Vec2 {
  if (alignment === "unspecified") return [grid === "isometric" ? 0.5 : 0, 1];
  const along = (start: string, end: string): number =>
    alignment.includes(start) ? 0 : alignment.includes(end) ? 1 : 0.5;
  return [along("left", "right"), along("top", "bottom")];
}

/** Reads a map's objects. Whatever an object does not set itself comes from its template, and then from its tile. */
export class ObjectReader {
  private readonly context: MapImportContext;
  private readonly tilesets: TilesetReader;
  private readonly map: { path: string; grid: string; gids: GidTable };
  private readonly templates = new Map<string, Promise<Template>>();
  private readonly ids = new Set<string>();

  constructor(context: MapImportContext, tilesets: TilesetReader, map: ObjectReader["map"]) {
    this.context = context;
    this.tilesets = tilesets;
    this.map = map;
  }

  /**
   * Reads a layer's objects. Unless the draw order is manual, tile objects are sorted from the top down, as Tiled draws
   * them. Other objects keep their places in the list.
   */
  async readLayer({ name, objects, draworder }: TiledLayer): Promise<MapLayer["objects"]> {
    const all: { object: MapLayer["objects"][number]; y: number }[] = [];
    for (const own of objects) all.push({ object: await this.read(name, own), y: own.y ?? 0 });
    const drawn = all.filter(({ object }) => object.tile);
    if (draworder === "topdown") drawn.sort((a, b) => a.y - b.y);
    let next = 0;
    return all.map(({ object }) => (object.tile ? drawn[next++].object : object));
  }

  private async read(layer: string, own: TiledObject): Promise<MapLayer["objects"][number]> {
    const template = own.template ? await this.template(own.template) : {};
    const { base } = template;
    const object = { ...base, ...own };
    const shown = own.gid ? this.map.gids(own.gid) : template.shown;
    const { name, text, rotation = 0, x = 0, y = 0 } = object;
    // An object overrides its template's size only if it sets both the width and the height.
    const { width, height } = base && !(own.width && own.height) ? base : own;
    const size: Vec2 = [width || shown?.size?.[0] || 0, height || shown?.size?.[1] || 0];
    const origin = shown ? originOf(shown.tileset.objectalignment, this.map.grid) : [0, 0];
    const [left, up] = [origin[0] * size[0], origin[1] * size[1]];
    // The sine and cosine are rounded, so that quarter turns are exact.
    const [cos, sin] = [Math.cos, Math.sin].map((of) => Number(of(toRadians(rotation)).toFixed(12)));
    const points = own.polygon ?? own.polyline ?? base?.polygon ?? base?.polyline;
    const properties = [
      ...(text ? [{ name: "text", type: "string", value: text.text }] : []),
      ...(shown?.properties ?? []),
      ...(base?.properties ?? []),
      ...own.properties,
    ];

    if (text) this.context.noteUnsupported("text", layer);
    if (object.ellipse || object.capsule) this.context.noteUnsupported("roundShape", layer);
    if (shown && (object.opacity ?? 1) !== 1) this.context.noteUnsupported("tileOpacity", layer);
    return {
      kind: own.class || own.type || base?.class || base?.type || shown?.tile.label || "",
      id: this.claim(own.id),
      ...(name && { name }),
      position: [x - left * cos + up * sin, y - left * sin - up * cos],
      size,
      ...(rotation !== 0 && { rotation }),
      ...(points && { points: points.map(({ x, y }): Vec2 => [x, y]) }),
      ...(shown && { tile: shown.tile, flip: shown.flip }),
      ...(shown?.tile.picture && { picture: shown.tile.picture }),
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
        const { object, tileset } = await readTiledFile(this.context.files, path, "template", templateSchema);
        const gids = await this.tilesets.tableOf(path, tileset ? [tileset] : [], this.map.grid);
        return { base: object, shown: gids(object.gid ?? 0) };
      } catch (error) {
        const [{ message }] = problemsOf(error);
        this.context.warn(`objects lack what their template gives them: ${message} Restore it, or locate it in Tiled.`);
        return {};
      }
    });
  }
}
