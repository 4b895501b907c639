import { getOrInsert } from "../../../../base/collections.ts";
import type { Vec2 } from "../../../../base/space.ts";
import type { ImageRegion } from "../../../../model/image-region.ts";
import type { AssetReferences } from "../asset-references.ts";
import { type NodeProperties, ResourceText, vector2i } from "../text.ts";

/** The four numbers by which a TileMapLayer refers to a tile. */
export type GodotTileId = readonly [source: number, column: number, row: number, alternative: number];

interface Source {
  id: number;
  image: string;
  settings: NodeProperties;
  /** For each `column:row`, the numbers of the tile's alternatives, keyed by their properties as JSON. */
  tiles: Map<string, Map<string, number>>;
}

/**
 * Builds a TileSet from the tiles that are requested. The same picture with other properties becomes an alternative
 * tile.
 */
export class TileSetText {
  readonly tileSize: Vec2;
  /** The properties of the TileSet resource itself. */
  readonly settings: NodeProperties = {};
  private readonly sources = new Map<string, Source>();

  constructor(tileSize: Vec2) {
    this.tileSize = tileSize;
  }

  tile(
    { image, region: [x, y, width, height], spacing = [0, 0] }: ImageRegion,
    properties: NodeProperties = {},
  ): GodotTileId {
    const pitch = [width + spacing[0], height + spacing[1]];
    const settings = {
      margins: vector2i([x % pitch[0], y % pitch[1]]),
      separation: vector2i(spacing),
      texture_region_size: vector2i([width, height]),
    };
    const id = this.sources.size;
    const source = getOrInsert(this.sources, JSON.stringify([image, settings]), () => ({
      id,
      image,
      settings,
      tiles: new Map(),
    }));
    const [column, row] = [Math.floor(x / pitch[0]), Math.floor(y / pitch[1])];
    const alternatives = getOrInsert(source.tiles, `${column}:${row}`, () => new Map());
    return [source.id, column, row, getOrInsert(alternatives, JSON.stringify(properties), () => alternatives.size)];
  }

  /** Returns the text of the `.tres` file. Its paths assume that it lies one folder below the output folder. */
  text(links: AssetReferences): string {
    const file = new ResourceText();
    const properties: NodeProperties = { tile_size: vector2i(this.tileSize), ...this.settings };
    for (const { id, image, settings, tiles } of this.sources.values()) {
      const source: NodeProperties = { texture: links.link(file, "Texture2D", image, "../"), ...settings };
      for (const [place, alternatives] of tiles) {
        if (alternatives.size > 1) source[`${place}/next_alternative_id`] = String(alternatives.size);
        for (const [json, number] of alternatives) {
          source[`${place}/${number}`] = String(number);
          for (const [key, value] of Object.entries(JSON.parse(json) as NodeProperties))
            source[`${place}/${number}/${key}`] = value;
        }
      }
      properties[`sources/${id}`] = file.internal("TileSetAtlasSource", `source_${id}`, source);
    }
    return file.resource("TileSet", properties);
  }
}
