import { withoutUndefined } from "../../../base/collections.ts";
import type { Vec2 } from "../../../base/space.ts";
import { assign, type Edit, group } from "../../../model/history.ts";
import { Layer } from "../../../model/layer.ts";
import { gridSpaceOf, tileSizeOf } from "../../../model/project.ts";
import { hasDiamonds } from "../../../model/tiles/grid.ts";
import type { Tileset } from "../../../model/tiles/tileset.ts";
import type { TilePalette } from "../2d/tiles.ts";
import type { PaintChoice } from "../choices.ts";
import { type ProjectDocument, protectionOf } from "../document.ts";
import { Memo } from "../memo.ts";
import { unusedLayerName } from "../named-lists.ts";
import { TileMarks } from "../terrain/tile-marks.ts";

const isEmpty = ({ count, entities }: Layer): boolean => count + entities.size === 0;
const isSameSize = (a: Vec2, b: Vec2): boolean => a[0] === b[0] && a[1] === b[1];

/** Where the next stroke of tiles goes. */
interface Target {
  /** The level's layer that is active. It is undefined if one is to be added. */
  existing?: Layer;
  /** A layer that joins the level with its first tile. It takes the place of `existing`, which is then empty. */
  planned?: Layer;
}

/** Chooses the layer for a tileset's tiles, and gives an empty level or layer the size of cell that they need. */
export class TileLayers {
  private readonly document: ProjectDocument;
  private readonly tiles: TilePalette;
  private readonly choice: PaintChoice;
  private readonly isForTerrain: (layerName: string) => boolean;
  private readonly memo = new Memo<Target>();
  /** For each tileset, the name of the layer that it was last painted on. */
  private readonly lastUsed = new Map<string, string>();

  constructor(
    document: ProjectDocument,
    tiles: TilePalette,
    choice: PaintChoice,
    isForTerrain: (layerName: string) => boolean,
  ) {
    this.isForTerrain = isForTerrain;
    this.document = document;
    this.tiles = tiles;
    this.choice = choice;
  }

  get target(): Target {
    const [{ level, lastStep }, { layerName, layerIsPicked }] = [this.document, this.choice];
    const tileset = this.tiles.paintedTileset;
    const inputs = [
      level,
      level.layers,
      lastStep,
      tileset,
      this.tiles.chosenName,
      layerName.value,
      layerIsPicked.value,
    ];
    return this.memo.get(inputs, () => (tileset ? this.targetFor(tileset) : {}));
  }

  /** Whether a tileset's tiles may go to a layer that was not picked for them. */
  suits(layer: Layer, tileset: Tileset): boolean {
    const { project, level } = this.document;
    if (layer.holds(({ family }) => this.tiles.terrains.has(family))) return false;
    if (layer.holds(({ family }) => family === tileset.name)) return true;
    const size = this.ownCellSize(tileset) ?? tileSizeOf(project, level);
    if (layer.style.image || (layer.count === 0 && this.isForTerrain(layer.name))) return false;
    return isEmpty(layer) || isSameSize(size, tileSizeOf(project, level, layer));
  }

  /** The edit that a layer needs before it is painted on, if it is the planned one. */
  preparing(layer: Layer): Edit | undefined {
    const [{ level }, { existing }, tileset] = [this.document, this.target, this.tiles.paintedTileset];
    if (tileset) this.lastUsed.set(tileset.name, layer.name);
    if (level.layers.includes(layer)) return undefined;
    const layers = existing ? level.layers.with(level.layers.indexOf(existing), layer) : [...level.layers, layer];
    const { tileSize, ...style } = layer.style;
    const scale = existing?.style.scale;
    const resizing =
      tileSize && this.isLevelUnsized
        ? [
            assign(level, "grid", { ...level.grid, tileSize }),
            assign(layer, "style", withoutUndefined({ ...style, scale })),
          ]
        : [];
    return group([assign(level, "layers", layers), ...resizing]);
  }

  /**
   * Such a level takes the size of the first tiles that are painted in it. A new isometric level has cells of twice the
   * project's width, which nobody chose.
   */
  private get isLevelUnsized(): boolean {
    const { project, level } = this.document;
    const [size, [width, height]] = [level.grid?.tileSize, tileSizeOf(project)];
    const isChosen = size !== undefined && !(hasDiamonds(level.grid?.shape) && isSameSize(size, [2 * width, height]));
    return !isChosen && level.layers.every(isEmpty);
  }

  /**
   * The size of cell that a tileset asks for. Separate images, and the tiles of a grid that is not square, are often
   * larger than their cells on purpose, so they ask only in a level that has no size yet.
   */
  private ownCellSize({ sheet, tileSize: [width, height] }: Tileset): Vec2 | undefined {
    const { project, level } = this.document;
    const { isSquare, grid } = gridSpaceOf(project, level);
    if (!this.isLevelUnsized) return isSquare && sheet !== undefined ? [width, height] : undefined;
    return [width, hasDiamonds(grid.shape) ? Math.min(height, Math.ceil(width / 2)) : height];
  }

  private targetFor(tileset: Tileset): Target {
    const { project, level } = this.document;
    const existing = this.existingFor(tileset);
    const size = this.ownCellSize(tileset) ?? tileSizeOf(project, level);
    const isSettled = (layer: Layer): boolean =>
      !isEmpty(layer) || layer.style.tileSize !== undefined || isSameSize(size, tileSizeOf(project, level));
    if (existing && isSettled(existing)) return { existing };
    const tileSize = isSameSize(size, tileSizeOf(project, level)) ? undefined : size;
    const name = tileSize && !this.isLevelUnsized ? `Tiles ${tileSize.join("x")}` : "Tiles";
    const planned = existing?.withoutSources() ?? new Layer(unusedLayerName(name, level.layers));
    planned.style = withoutUndefined({ ...planned.style, tileSize });
    if (tileSize && this.isLevelUnsized) {
      // The view is measured in the level's cells, so this shows the tiles as they will be once it has their size.
      const factor = tileSizeOf(project, level)[0] / tileSize[0];
      const [across, down] = planned.style.scale ?? [1, 1];
      planned.style = { ...planned.style, scale: [across * factor, down * factor] };
    }
    return { existing, planned };
  }

  private existingFor(tileset: Tileset): Layer | undefined {
    const { project, level } = this.document;
    const active = this.choice.layerIn(level);
    if (active && this.choice.layerIsPicked.value) return active;
    const size = this.ownCellSize(tileset) ?? tileSizeOf(project, level);
    // An empty layer that lies among terrain may be covered by it.
    const isFree = (layer: Layer): boolean =>
      isSameSize(layer.style.tileSize ?? size, size) &&
      level.layers.every(
        (other) => !other.holds(({ family }) => this.tiles.terrains.has(family)) || layer === level.layers.at(-1),
      );
    const suitable = level.layers.filter((layer) => this.suits(layer, tileset) && (!isEmpty(layer) || isFree(layer)));
    const open = suitable.filter((layer) => !protectionOf(layer));
    // A terrain's tiles join only within a layer, so it goes where they are.
    const { chosenTerrain: terrain } = this.tiles;
    const holders = open.filter(
      (layer) => terrain && layer.holds((cell) => TileMarks.of(terrain).maskOf(cell) !== undefined),
    );
    if (active && (holders.length > 0 ? holders : suitable).includes(active)) return active;
    return (
      holders.at(-1) ??
      open.find(({ name }) => name === this.lastUsed.get(tileset.name)) ??
      open.findLast((layer) => layer.holds(({ family }) => family === tileset.name)) ??
      open.findLast((layer) => layer.holds(({ tile }) => tile !== undefined)) ??
      open.findLast(isEmpty)
    );
  }
}
