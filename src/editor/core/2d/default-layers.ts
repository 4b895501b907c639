import { computed, type ReadonlySignal } from "@preact/signals";
import type { Vec2 } from "../../../base/space.ts";
import { projectFormat } from "../../../compile/format-needed.ts";
import { assign, type Edit } from "../../../model/history.ts";
import { Layer } from "../../../model/layer.ts";
import { tileSizeOf } from "../../../model/project.ts";
import { areJoined } from "../../../model/settings/terrain.ts";
import { groundHeightAround } from "../../../resolve/walking/reach.ts";
import { FOUR_SIDES } from "../../../resolve/walking/sides.ts";
import { WalkGrid } from "../../../resolve/walking/walk-grid.ts";
import type { PaintChoice } from "../choices.ts";
import type { ProjectDocument } from "../document.ts";
import { is2D, isTopDown } from "../level-kinds.ts";
import { unusedLayerName } from "../named-lists.ts";
import { TerrainStack } from "../stacking/terrain-stack.ts";
import { TileLayers } from "../tilesets/tile-layers.ts";
import type { TilePalette } from "./tiles.ts";

/** The name of the layer that icons bring to a level that has none for them. */
const ICON_LAYER = "Props";

/**
 * In a project with terrain, finds the layer of the open level on which a terrain or an icon is painted, or makes one.
 * A terrain's `defaultLayer` decides that. Icons go where the other icons are, so that a tree never replaces grass.
 */
export class DefaultLayers {
  /** Does the same for the tiles of tilesets, in any project. */
  readonly forTiles: TileLayers;
  private readonly document: ProjectDocument;
  private readonly tiles: TilePalette;
  private readonly choice: PaintChoice;
  private readonly currentStack: ReadonlySignal<TerrainStack>;

  constructor(document: ProjectDocument, tiles: TilePalette, choice: PaintChoice) {
    this.document = document;
    this.tiles = tiles;
    this.choice = choice;
    this.currentStack = computed(() => new TerrainStack(document.project));
    this.forTiles = new TileLayers(document, tiles, choice, (name) => this.stack.isDefaultName(name));
  }

  get stack(): TerrainStack {
    return this.currentStack.value;
  }

  /** Whether strokes go to default layers, and not to a layer that the person picked. */
  get areInUse(): boolean {
    const { level } = this.document;
    return (
      is2D(level) && this.tiles.terrains.size > 0 && !(this.choice.layerIsPicked.value && this.choice.layerIn(level))
    );
  }

  /** The chosen tile's default layer, if the level has it already. */
  get existing(): Layer | undefined {
    const tile = this.chosen;
    return tile === undefined ? this.forTiles.target.existing : this.choicesFor(tile)[0];
  }

  /** The layer that the first stroke will add, if the level has no default layer for the chosen tile. */
  get planned(): Layer | undefined {
    const tile = this.chosen;
    if (tile === undefined) return this.forTiles.target.planned;
    return this.existing ? undefined : this.create(tile);
  }

  /**
   * The layer for a stroke that starts at a cell. A deck with no height of its own continues a deck that it touches, or
   * starts at the highest ground.
   */
  forStrokeAt([x, y]: Vec2): Layer | undefined {
    const { level, project, shownLayers } = this.document;
    const tile = this.chosen;
    if (tile === undefined) return this.planned ?? this.existing;
    if (this.tiles.isDeck(tile) && isTopDown(level) && this.stack.defaultLayerOf(tile)?.height === undefined) {
      const near = [{ x: 0, y: 0 }, ...FOUR_SIDES];
      const begun = shownLayers.findLast((layer) =>
        near.some((side) => layer.get2D(x + side.x, y + side.y)?.family === tile),
      );
      if (begun) return begun;
      const height = groundHeightAround(new WalkGrid(project, shownLayers), [[x, y]]);
      if (height !== undefined) return this.forDeck(tile, height);
    }
    return this.existing ?? this.create(tile);
  }

  /** The layer for a deck at some height. It may be a new one. */
  forDeck(tile: string, height: number): Layer {
    return this.choicesFor(tile).find((layer) => layer.height === height) ?? this.create(tile, height);
  }

  /** The level's layers with a new one for a tile among them. */
  layersWith(layer: Layer, tile = ""): readonly Layer[] {
    const { layers } = this.document.level;
    return layers.includes(layer) ? layers : this.stack.insert(layers, layer, tile);
  }

  /** Those of some layers whose cells lie exactly over one layer's. Only these are cut, or hide one another. */
  alignedWith(layer: Layer, layers: readonly Layer[]): Layer[] {
    const { project, level } = this.document;
    const size = String(tileSizeOf(project, level, layer));
    return layers.filter((other) => String(tileSizeOf(project, level, other)) === size);
  }

  /**
   * The layers that a tile may be painted on, the best first. One that holds the tile comes before one that only has the
   * right name, since tiles join within a layer. A layer can therefore be renamed.
   */
  choicesFor(tile: string): Layer[] {
    const { stack, tiles } = this;
    const { level } = this.document;
    const [terrain, wanted] = [tiles.terrains.get(tile), stack.defaultLayerOf(tile)];
    const height = isTopDown(level) ? wanted?.height : undefined;
    const preferred = this.choice.layerIn(level);
    const holdsIt = (layer: Layer): boolean => layer.holds(({ family }) => family === tile);
    // What lies on the ground must not replace it, and so keeps off its layers.
    const mayShareWithGround = (layer: Layer): boolean =>
      stack.groundOf({ family: tile }) ? wanted?.height !== undefined : holdsIt(layer);
    const suits = (layer: Layer): boolean =>
      layer.height === (height ?? layer.height) &&
      (mayShareWithGround(layer) || !layer.holds((cell) => stack.hasOwnHeight(cell)));
    const isKin = (other: string): boolean => {
      if (!terrain) return tiles.rules.has(other);
      if (tiles.isDeck(tile)) return tiles.isDeck(other);
      return stack.defaultLayerOf(other)?.name === wanted?.name || areJoined(terrain, tiles.terrains.get(other));
    };
    const isNamed = (layer: Layer): boolean =>
      layer.name === (wanted?.name ?? ICON_LAYER) && !layer.holds((cell) => cell.tile !== undefined);
    const tests = [
      (layer: Layer) => holdsIt(layer) && (layer === preferred || isNamed(layer)),
      holdsIt,
      isNamed,
      (layer: Layer) => layer.holds(({ family }) => isKin(family)),
      (layer: Layer) => !terrain && layer.count + layer.entities.size === 0 && !stack.isDefaultName(layer.name),
    ];
    const all = [...(preferred ? [preferred] : []), ...level.layers.toReversed()];
    const layers = this.alignedWith(this.create(tile), all).filter(suits);
    return [...new Set(tests.flatMap((test) => layers.filter(test)))];
  }

  /** Makes a layer for a tile. It joins the level only when its first cell is painted. */
  create(tile: string, height?: number): Layer {
    const wanted = this.stack.defaultLayerOf(tile);
    const name = unusedLayerName(wanted?.name ?? ICON_LAYER, this.document.level.layers);
    return Object.assign(new Layer(name), { height: height ?? wanted?.height ?? 0 });
  }

  /**
   * The edit that saves the guessed default layers, once a stroke has relied on one. A project in format 1 is left so, since
   * older releases could not open it otherwise.
   */
  settling(): Edit | undefined {
    const { project } = this.document;
    const terrain = this.chosen === undefined ? undefined : this.tiles.chosenTerrain;
    if (!terrain || terrain.defaultLayer || projectFormat(project) === 1) return undefined;
    const settled = project.terrain?.map((each) => ({ ...each, defaultLayer: this.stack.defaultLayerOf(each.name) }));
    return assign(project, "terrain", settled);
  }

  /** The terrain or the icon that is being painted on default layers, if one is. */
  private get chosen(): string | undefined {
    const { chosenName: name, terrains, rules, paintedTileset } = this.tiles;
    return this.areInUse && !paintedTileset && name !== undefined && (terrains.has(name) || rules.has(name))
      ? name
      : undefined;
  }
}
