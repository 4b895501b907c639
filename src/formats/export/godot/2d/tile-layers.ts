import { bytesOf } from "../../../../base/bytes.ts";
import { getOrInsert } from "../../../../base/collections.ts";
import type { OutputFile } from "../../../../base/files.ts";
import { GODOT_REACH } from "../../../../base/limits.ts";
import { ProblemError, problemIn } from "../../../../base/problem.ts";
import type { Vec2 } from "../../../../base/space.ts";
import type { CompiledLevel2D } from "../../../../compile/level-2d.ts";
import type { Flip } from "../../../../model/image-region.ts";
import type { AssetReferences } from "../asset-references.ts";
import type { NodeProperties, SceneText } from "../text.ts";
import { variantText } from "../text.ts";
import { type GodotTileId, TileSetText } from "./tile-set.ts";

export interface PlacedTile {
  at: Vec2;
  id: GodotTileId;
  flip?: Flip;
}

/** A cell's flip bits are stored above the number of its alternative tile, from this bit on. */
const FLIP_SHIFT = 12;

/** A level's TileSets, one for each size of cell, and the TileMapLayers that use them. */
export class TileLayers {
  private readonly sets = new Map<string, TileSetText>();
  private readonly used = new Map<TileSetText, { path: string; value: string }>();
  private readonly scene: SceneText;
  private readonly level: CompiledLevel2D;
  private readonly stem: string;

  constructor(scene: SceneText, level: CompiledLevel2D, stem: string) {
    this.scene = scene;
    this.level = level;
    this.stem = stem;
  }

  setFor(tileSize: Vec2): TileSetText {
    return getOrInsert(this.sets, String(tileSize), () => {
      const set = new TileSetText(tileSize);
      set.settings["physics_layer_0/collision_layer"] = "1";
      return set;
    });
  }

  add(name: string, set: TileSetText, tiles: readonly PlacedTile[], properties: NodeProperties): void {
    const { value } = getOrInsert(this.used, set, () => {
      const file = this.used.size === 0 ? "tiles" : `tiles_${set.tileSize.join("x")}`;
      const path = `${this.stem}/${file}.tres`;
      return { path, value: this.scene.external("TileSet", path, file) };
    });
    const data = new Int16Array(1 + tiles.length * 6);
    tiles.forEach(({ at, id: [source, column, row, alternative], flip = 0 }, index) => {
      if (at.some((value) => value > GODOT_REACH.max || value < GODOT_REACH.min)) throw this.tooFar(at);
      data.set([at[0], at[1], source, column, row, alternative | (flip << FLIP_SHIFT)], 1 + index * 6);
    });
    this.scene.node(name, "TileMapLayer", ".", {
      ...properties,
      tile_map_data: variantText(bytesOf(data)),
      tile_set: value,
    });
  }

  files(links: AssetReferences): OutputFile[] {
    return [...this.used].map(([set, { path }]) => ({ path, content: set.text(links) }));
  }

  private tooFar(at: Vec2): ProblemError {
    const { file, name } = this.level;
    const message = `the tile at (${at.join(", ")}) is beyond the ±${GODOT_REACH.max} that a TileMapLayer can hold. Move it nearer to (0, 0).`;
    return new ProblemError([{ ...problemIn(file, "error", "limit-exceeded", message), level: name, cell: at }]);
  }
}
