import { getOrInsert } from "../../../base/collections.ts";
import type { Vec2 } from "../../../base/space.ts";
import { Layer } from "../../../model/layer.ts";
import { groundHeightAround } from "../../../resolve/walking/reach.ts";
import { FOUR_SIDES } from "../../../resolve/walking/sides.ts";
import { WalkGrid } from "../../../resolve/walking/walk-grid.ts";
import type { PaintChoice } from "../choices.ts";
import type { ProjectDocument } from "../document.ts";
import { is2D, isTopDown } from "../level-kinds.ts";
import { unusedLayerName } from "../named-lists.ts";
import type { TilePalette } from "./tiles.ts";

/** Where a layer was last seen to hold a tile. If it held none, `step` is the step of undo at which that was so. */
type LastSeen = { at?: Vec2; step?: unknown };

const isNamedFor = ({ name }: Layer, tile: string): boolean => [tile, `${tile}s`].includes(name.toLowerCase());

/**
 * In a project with terrain, each tile has a default layer that it is painted on, so that a tree never replaces grass.
 */
export class DefaultLayers {
  private readonly document: ProjectDocument;
  private readonly tiles: TilePalette;
  private readonly choice: PaintChoice;
  private readonly lastSeen = new WeakMap<Layer, Map<string, LastSeen>>();

  constructor(document: ProjectDocument, tiles: TilePalette, choice: PaintChoice) {
    this.document = document;
    this.tiles = tiles;
    this.choice = choice;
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
    const tile = this.tiles.chosenName;
    return this.areInUse && tile !== undefined ? this.find(tile) : undefined;
  }

  /** The layer that the first stroke will add, if the level has no default layer for the chosen tile. */
  get planned(): Layer | undefined {
    const tile = this.tiles.chosenName;
    return this.areInUse && tile !== undefined && !this.existing ? this.create(tile) : undefined;
  }

  /**
   * The layer for a stroke that starts at a cell. A deck continues a deck that it touches, or starts at the highest
   * ground.
   */
  forStrokeAt([x, y]: Vec2): Layer | undefined {
    const { level, project, shownLayers } = this.document;
    const tile = this.tiles.chosenName;
    if (!this.areInUse || tile === undefined) return undefined;
    if (this.tiles.isDeck(tile) && isTopDown(level)) {
      const near = [{ x: 0, y: 0 }, ...FOUR_SIDES];
      const begun = shownLayers.findLast((layer) =>
        near.some((side) => layer.get2D(x + side.x, y + side.y)?.family === tile),
      );
      if (begun) return begun;
      // Leaving out the decks spares the grid a search for them.
      const terrain = project.terrain?.filter(({ role }) => role !== "deck");
      const height = groundHeightAround(new WalkGrid({ terrain }, shownLayers), [[x, y]]);
      if (height !== undefined) return this.forDeck(tile, height);
    }
    return this.existing ?? this.create(tile);
  }

  /** The layer for a deck at some height. It may be a new one. */
  forDeck(tile: string, height: number): Layer {
    const layers = this.document.level.layers.filter((layer) => layer.height === height);
    return (
      layers.find((layer) => [tile, ...this.deckNames()].some((deck) => this.holds(layer, deck))) ??
      layers.find(({ name, count }) => count === 0 && /^bridges\b/i.test(name)) ??
      this.create(tile, height)
    );
  }

  /** The level's layers with a new one among them. New ground goes over the other ground, and anything else on top. */
  layersWith(layer: Layer, tile = ""): Layer[] {
    const { layers } = this.document.level;
    const isGround = (name = ""): boolean => this.tiles.terrains.has(name) && !this.tiles.isDeck(name);
    const liesBelow = (each: Layer): boolean =>
      !isGround(tile) || each.count === 0 || each.palette.some((cell) => isGround(cell?.family));
    return layers.toSpliced(layers.findLastIndex(liesBelow) + 1, 0, layer);
  }

  /**
   * Looks for a layer that holds the tile, then for one named after it, one that holds related tiles, and an empty one.
   */
  private find(tile: string): Layer | undefined {
    const { level } = this.document;
    const preferred = this.choice.layerIn(level);
    const layers = [...(preferred ? [preferred] : []), ...level.layers.toReversed()];
    const model = this.inAnotherLevel(tile);
    const suits = (layer: Layer): boolean => layer.height === (model ?? layer).height;
    const isFree = (layer: Layer): boolean =>
      layer.count === 0 &&
      suits(layer) &&
      ![...this.tiles.terrains.keys()].some((name) => isNamedFor(layer, name.toLowerCase()));
    // One layer name fits all tiles whose names differ only in case, but the layer belongs to the tile that it holds.
    const namesakes = this.tiles.names.filter(({ name }) => name.toLowerCase() === tile.toLowerCase());
    const isNamed = (layer: Layer): boolean =>
      isNamedFor(layer, tile.toLowerCase()) && !namesakes.some(({ name }) => this.holds(layer, name));
    return (
      layers.find((layer) => this.holds(layer, tile)) ??
      layers.find((layer) => isNamed(layer) || layer.name === model?.name) ??
      layers.find((layer) => suits(layer) && this.relatedTo(tile).some((other) => this.holds(layer, other))) ??
      layers.find(isFree)
    );
  }

  /** Makes a layer for a tile. It joins the level only when its first cell is painted. */
  private create(tile: string, height = 0): Layer {
    const [first, ...rest] = this.tiles.isDeck(tile) ? "bridges" : this.tiles.terrains.has(tile) ? tile : "props";
    const model = this.inAnotherLevel(tile) ?? { name: `${first.toUpperCase()}${rest.join("")}`, height };
    return Object.assign(new Layer(unusedLayerName(model.name, this.document.level.layers)), { height: model.height });
  }

  /** The layer that holds a tile in another level. Its name and height are likely to suit the tile here too. */
  private inAnotherLevel(tile: string): Layer | undefined {
    if (this.tiles.isDeck(tile)) return undefined;
    const { project, level2D } = this.document;
    const others = project.levels.filter((level) => level !== level2D && is2D(level) && level.view === level2D?.view);
    return others.flatMap(({ layers }) => layers).find((layer) => this.holds(layer, tile));
  }

  /** What a tile can share a layer with: parts with parts, decks with decks, and other terrain with what it joins. */
  private relatedTo(tile: string): string[] {
    const { terrains, rules } = this.tiles;
    const terrain = terrains.get(tile);
    if (!terrain) return [...rules.keys()];
    if (terrain.role === "deck") return this.deckNames();
    const joiners = [...terrains.values()].filter(({ joins }) => joins?.includes(tile));
    return [...(terrain.joins ?? []), ...joiners.map(({ name }) => name)];
  }

  private deckNames(): string[] {
    return [...this.tiles.terrains.keys()].filter((name) => this.tiles.isDeck(name));
  }

  /**
   * A palette still lists tiles that were erased, so the cells have to be searched. The answer is kept for next time.
   */
  private holds(layer: Layer, tile: string): boolean {
    if (!layer.palette.some((cell) => cell?.family === tile)) return false;
    const seen = getOrInsert(this.lastSeen, layer, () => new Map<string, LastSeen>());
    const last = seen.get(tile);
    if (last?.at && layer.get2D(...last.at)?.family === tile) return true;
    if (last && !last.at && last.step === this.document.lastStep) return false;
    let at: Vec2 | undefined;
    layer.forEach2D((x, y, { family }) => {
      if (family === tile) at ??= [x, y];
    });
    seen.set(tile, { at, step: this.document.lastStep });
    return at !== undefined;
  }
}
