import { getOrInsert } from "../../../../base/collections.ts";
import type { OutputFile } from "../../../../base/files.ts";
import { GODOT_REACH } from "../../../../base/limits.ts";
import { distinctNames } from "../../../../base/names.ts";
import { ProblemError, problemIn } from "../../../../base/problem.ts";
import type { Vec2 } from "../../../../base/space.ts";
import type { CompiledLayer2D, CompiledLevel2D } from "../../../../compile/level-2d.ts";
import type { GridSpace } from "../../../../model/tiles/grid.ts";
import type { PaintedTile } from "../../../../resolve/2d/painted-tiles.ts";
import type { SceneContext } from "../scene-context.ts";
import { type NodeProperties, type SceneText, variantText } from "../text.ts";
import { zStepOf } from "./layer-depths.ts";
import { type GodotTileId, TileSetText } from "./tile-set.ts";
import type { DrawOrdering } from "./tiles/draw-order.ts";
import { physicsQuadrantSize } from "./tiles/physics-quadrants.ts";
import { addPlainTerrain, terrainFitting } from "./tiles/terrain-bits.ts";
import type { TileCells } from "./tiles/tile-cells.ts";
import { sortOriginOf, TilesetSources } from "./tiles/tileset-tiles.ts";

/** A level's TileSets, one for each shape and size of cell, and the TileMapLayers that use them. */
export class TileMapLayers {
  private readonly sets = new Map<string, TileSetText>();
  private readonly sources = new Map<TileSetText, TilesetSources>();
  private readonly used = new Map<TileSetText, { name: string; value: string }>();
  private readonly scene: SceneText;
  private readonly level: CompiledLevel2D;
  private readonly context: SceneContext;
  private readonly stem: string;

  constructor(scene: SceneText, level: CompiledLevel2D, context: SceneContext) {
    this.scene = scene;
    this.level = level;
    this.context = context;
    this.stem = context.stemOf(level.level);
  }

  setFor(space: GridSpace): TileSetText {
    const key = JSON.stringify([space.size, space.outline, space.steps, space.cornerOf(0, 0)]);
    return getOrInsert(this.sets, key, () => new TileSetText(space, this.context.links));
  }

  /** Adds the cells of a layer that hold tilesets' tiles. */
  addPainted(cells: TileCells, { tiles, space, layer }: CompiledLayer2D, { ySortOriginAt }: DrawOrdering): void {
    const set = this.setFor(space);
    const { shiftOf } = set.shape;
    const { ySort, sortsAlone } = layer.style;
    const known = new Map<PaintedTile, { key: string | number; id: GodotTileId | undefined }>();
    tiles.forEachInReadingOrder((x, y, painted) => {
      const shift = shiftOf?.(x, y);
      const ySortOrigin =
        ySortOriginAt?.(x, y) ?? (shift && (ySort || sortsAlone) ? sortOriginOf(painted.tile) + shift[1] : undefined);
      // Only the last use of each tile is remembered, since a use changes at most with the row on all but oblique grids.
      const key = shift ? `${shift} ${ySortOrigin}` : (ySortOrigin ?? 0);
      let last = known.get(painted);
      if (last?.key !== key) {
        const sources = this.sourcesOf(set);
        sources.addWhole(painted.tile.tileset);
        last = { key, id: sources.idOf(painted.tile, { flip: painted.flip, shift, ySortOrigin }) };
        known.set(painted, last);
      }
      if (last.id) cells.add(x, y, last.id);
    });
  }

  add(name: string, set: TileSetText, cells: TileCells, properties: NodeProperties): string {
    if (cells.tooFar) throw this.tooFar(cells.tooFar);
    const { value } = getOrInsert(this.used, set, () => {
      const taken = Array.from(this.used.values(), (each) => each.name);
      const [file] = distinctNames([taken.length === 0 ? "tiles" : `tiles_${set.tileSize.join("x")}`], String, taken);
      return { name: file, value: this.scene.external("TileSet", `${this.stem}/${file}.tres`, file) };
    });
    const physics_quadrant_size =
      properties.collision_enabled === "false" ? undefined : physicsQuadrantSize(set, cells)?.toString();
    const tile_map_data = variantText(cells.bytes);
    return this.scene.node(name, "TileMapLayer", ".", {
      ...properties,
      physics_quadrant_size,
      tile_map_data,
      tile_set: value,
    });
  }

  /** The first TileSet also gets the project's tilesets that the level does not use. */
  files(): OutputFile[] {
    const [first] = this.used.keys();
    if (first) for (const tileset of this.context.project.tilesets ?? []) this.sourcesOf(first).addWhole(tileset);
    return [...this.used].flatMap(([set, { name }]) => set.files(`${this.stem}/${name}`));
  }

  sourcesOf(set: TileSetText): TilesetSources {
    const { links, tilesets, project, sheets } = this.context;
    return getOrInsert(this.sources, set, () => {
      const terrainBits = addPlainTerrain(set, terrainFitting(set, project.terrain ?? [], sheets));
      return new TilesetSources(set, links, tilesets, terrainBits, zStepOf(this.level));
    });
  }

  private tooFar(at: Vec2): ProblemError {
    const { file, name } = this.level;
    const message = `the tile at (${at.join(", ")}) is beyond the ±${GODOT_REACH.max} that a TileMapLayer can hold. Move it nearer to (0, 0).`;
    return new ProblemError([{ ...problemIn(file, "error", "limit-exceeded", message), level: name, cell: at }]);
  }
}
