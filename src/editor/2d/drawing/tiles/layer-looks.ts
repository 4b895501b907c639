import type { ProjectWithAssets } from "../../../../assets/store.ts";
import { TERRAIN_REACH } from "../../../../compile/terrain-tiles.ts";
import type { Cell } from "../../../../model/cell.ts";
import type { Layer } from "../../../../model/layer.ts";
import type { Terrain } from "../../../../model/settings/terrain.ts";
import { tileOfCell } from "../../../../resolve/2d/tile-of-cell.ts";
import { type CellRect, growRect, joinRects } from "../../../core/2d/rect.ts";
import type { TileImages } from "../tile-images.ts";
import type { TerrainLooks } from "./terrain-looks.ts";
import type { TileLook, TileLooks } from "./tile-looks.ts";

/** What a cell is drawn as. Terrain whose sheet cannot be read is drawn as an icon that has no rule. */
export type CodeLook = TileLook | "terrain" | "icon";

const CELL: CellRect = [0, 0, 1, 1];

/** All that is scaled for one grid and one size of cell, which layers can share. */
export interface ScaledArt {
  images: TileImages;
  tiles: TileLooks;
  terrain: TerrainLooks;
  /** How many cells away from an icon anything that is drawn for it can lie. */
  iconReach: number;
}

/** Knows how each cell that one layer holds is drawn, at one size. It keeps up as the layer gains kinds of cell. */
export class LayerLooks {
  readonly art: ScaledArt;
  /** The look of each of the layer's codes. */
  readonly byCode: (CodeLook | undefined)[] = [];
  /** The rectangle around what any of its cells draws, in shares of the box around a cell. */
  extent = CELL;
  hasIcons = false;
  private readonly source: ProjectWithAssets;
  private readonly terrains = new Set<Terrain>();

  constructor(source: ProjectWithAssets, art: ScaledArt) {
    this.source = source;
    this.art = art;
  }

  follow({ palette }: Layer): this {
    for (const cell of palette.slice(this.byCode.length)) this.byCode.push(cell && this.lookOf(cell));
    return this;
  }

  /** The cell need not be on the layer yet, as in a ghost. The extent grows to hold it. */
  lookOf(cell: Cell): CodeLook {
    const { tiles, terrain: terrainLooks, iconReach } = this.art;
    if (cell.tile) {
      const look = tiles.of(tileOfCell(this.source, cell), cell.flip);
      this.extent = joinRects(this.extent, look.extent);
      return look;
    }
    const terrain = this.terrainOf(cell);
    if (!terrain) this.extent = joinRects(this.extent, growRect(CELL, iconReach));
    else if (!this.terrains.has(terrain)) this.extent = joinRects(this.extent, terrainLooks.extentOf(terrain));
    if (terrain) this.terrains.add(terrain);
    this.hasIcons ||= !terrain;
    return terrain ? "terrain" : "icon";
  }

  get hasTerrain(): boolean {
    return this.terrains.size > 0;
  }

  /** How many cells away from one that has changed another may look different. */
  get influence(): number {
    return this.hasTerrain ? TERRAIN_REACH : 0;
  }

  /** What stands for a cell from far away, and the box that this fills. */
  swatchOf(cell: Cell): Pick<TileLook, "picture" | "box"> {
    const [look, terrain] = [this.lookOf(cell), this.terrainOf(cell)];
    const tile = typeof look === "string" ? terrain && this.art.terrain.innerTileOf(terrain) : look;
    return tile ?? { picture: () => this.art.images.swatch(cell.family), box: [0, 0, 1, 1] };
  }

  private terrainOf({ family }: Cell): Terrain | undefined {
    const { project, assets } = this.source;
    return assets.sheets.has(family) ? project.terrain?.find(({ name }) => name === family) : undefined;
  }
}
