import { basename } from "pathe";
import { getOrInsert } from "../../../../base/collections.ts";
import type { OutputFile } from "../../../../base/files.ts";
import type { Vec2 } from "../../../../base/space.ts";
import type { GridSpace } from "../../../../model/tiles/grid.ts";
import type { AssetReferences } from "../asset-references.ts";
import { type NodeProperties, ResourceText } from "../text.ts";
import { type AtlasSource, AtlasSources, type AtlasTile, type TileArt } from "./tiles/atlas-sources.ts";
import { CustomDataLayers } from "./tiles/custom-data.ts";
import { type GodotGrid, tileShapeOf } from "./tiles/tile-shape.ts";

/** The four numbers by which a TileMapLayer refers to a tile. */
export type GodotTileId = readonly [source: number, column: number, row: number, alternative: number];

/** A cell's flip bits are stored above the number of its alternative tile, from this bit on. */
export const FLIP_SHIFT = 12;

/** The tiles that show one picture. There are several only if one cannot hold all the alternatives. */
interface SameArt {
  tile: AtlasTile;
  /** The ids of the alternatives, keyed by their properties as JSON. */
  ids: Map<string, GodotTileId>;
}

/**
 * Builds a TileSet from the tiles that are requested. The same picture with other properties becomes an alternative
 * tile. Its paths assume that it lies one folder below the output folder.
 */
export class TileSetText {
  readonly space: GridSpace;
  readonly shape: GodotGrid;
  /** The properties of the TileSet resource itself. */
  readonly settings: NodeProperties = {};
  readonly data = new CustomDataLayers();
  readonly atlases: AtlasSources;
  private readonly links: AssetReferences;
  private readonly file = new ResourceText();
  private readonly byArt = new Map<string, SameArt>();
  private readonly layers = new Map<string, Map<string, number>>();
  private readonly resources = new Map<string, string>();
  private scenes: { id: number; numbers: Map<string, number> } | undefined;
  private sourceCount = 0;

  constructor(space: GridSpace, links: AssetReferences) {
    this.space = space;
    this.shape = tileShapeOf(space);
    this.links = links;
    this.atlases = new AtlasSources(
      (image) => links.pixelsOf(image),
      () => this.sourceCount++,
    );
    this.physicsLayer(1);
  }

  get tileSize(): Vec2 {
    return this.space.size;
  }

  /** An alternative gets the `wanted` number if that is free, even if an earlier one has the same properties. */
  tile(art: TileArt, properties: NodeProperties = {}, wanted?: number): GodotTileId {
    const same = getOrInsert(this.byArt, JSON.stringify(art), () => ({ tile: this.atlases.add(art), ids: new Map() }));
    const isFree = (number: number): boolean => number < 2 ** FLIP_SHIFT && !same.tile.alternatives.has(number);
    const json = JSON.stringify(properties);
    const known = same.ids.get(json);
    if (known && !(wanted && isFree(wanted))) return known;
    let number = wanted && isFree(wanted) && !isFree(0) ? wanted : same.tile.alternatives.size;
    while (same.tile.alternatives.has(number)) number++;
    if (!isFree(number)) [same.tile, number] = [this.atlases.add(art), 0];
    // Godot lets only an alternative be flipped, so such a tile gets a first one that its brush never picks.
    if (number === 0 && (properties.flip_h ?? properties.flip_v ?? properties.transpose))
      same.tile.alternatives.set(number++, { probability: "0" });
    same.tile.alternatives.set(number, properties);
    const id: GodotTileId = [same.tile.source, ...same.tile.at, number];
    if (!known) same.ids.set(json, id);
    return id;
  }

  /** A tile that places an instance of a scene in the middle of its cell. */
  sceneTile(path: string): GodotTileId {
    this.scenes ??= { id: this.sourceCount++, numbers: new Map() };
    const { id, numbers } = this.scenes;
    return [id, 0, 0, getOrInsert(numbers, path, () => numbers.size + 1)];
  }

  /** Returns the prefix of a tile's properties in the layer that has these settings, and adds that layer if it is new. */
  layer(kind: "physics" | "navigation" | "occlusion", settings: NodeProperties): string {
    const numbers = getOrInsert(this.layers, kind, () => new Map());
    const prefix = `${kind}_layer_${getOrInsert(numbers, JSON.stringify(settings), () => numbers.size)}`;
    for (const [key, value] of Object.entries(settings)) this.settings[`${prefix}/${key}`] = value;
    return prefix;
  }

  physicsLayer(collisionBits: number, more?: NodeProperties): string {
    return this.layer("physics", { collision_layer: String(collisionBits), ...more });
  }

  /** Adds a sub-resource unless there is an equal one, and returns the reference to it. */
  resource(type: string, properties: NodeProperties): string {
    const id = `${type}_${this.resources.size}`;
    return getOrInsert(this.resources, JSON.stringify([type, properties]), () =>
      this.file.internal(type, id, properties),
    );
  }

  /** Returns the value by which the TileSet refers to one of the game's files. */
  link(type: string, path: string): string {
    return this.links.link(this.file, type, path, "../");
  }

  /** Returns the packed sheets, followed by the file `<stem>.tres`. Call it once, when all tiles are there. */
  files(stem: string): OutputFile[] {
    const { file, scenes } = this;
    const sheets: OutputFile[] = [];
    const textureOf = ({ id, texture }: AtlasSource): string => {
      if (typeof texture === "string") return this.link("Texture2D", texture);
      const sheet = texture.file(`${stem}_${id}.png`);
      sheets.push(sheet);
      return file.external("Texture2D", basename(sheet.path), `packed_${id}`);
    };
    const properties: NodeProperties = { ...this.shape.settings, ...this.settings, ...this.data.settings };
    for (const source of this.atlases.all) {
      const own = { texture: textureOf(source), ...source.settings, ...tileProperties(source) };
      properties[`sources/${source.id}`] = file.internal("TileSetAtlasSource", `source_${source.id}`, own);
    }
    if (scenes) {
      const own = [...scenes.numbers].map(([path, id]) => [`scenes/${id}/scene`, this.link("PackedScene", path)]);
      const type = "TileSetScenesCollectionSource";
      properties[`sources/${scenes.id}`] = file.internal(type, `source_${scenes.id}`, Object.fromEntries(own));
    }
    return [...sheets, { path: `${stem}.tres`, content: file.resource("TileSet", properties) }];
  }
}

function tileProperties({ tiles }: AtlasSource): NodeProperties {
  const all: NodeProperties = {};
  for (const { at, settings, alternatives } of tiles) {
    const place = at.join(":");
    for (const [key, value] of Object.entries(settings)) all[`${place}/${key}`] = value;
    if (alternatives.size > 1) all[`${place}/next_alternative_id`] = String(Math.max(...alternatives.keys()) + 1);
    for (const [number, properties] of alternatives) {
      all[`${place}/${number}`] = String(number);
      for (const [key, value] of Object.entries(properties)) all[`${place}/${number}/${key}`] = value;
    }
  }
  return all;
}
