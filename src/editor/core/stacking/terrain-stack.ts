import type { Cell } from "../../../model/cell.ts";
import { Layer } from "../../../model/layer.ts";
import type { Project } from "../../../model/project.ts";
import {
  areJoined,
  type DefaultLayer,
  isGround,
  paintsPlainTiles,
  type Terrain,
} from "../../../model/settings/terrain.ts";
import { guessDefaultLayer } from "./guess-default-layers.ts";

/** The bands of a level's stack of layers, from the bottom up. */
const [GROUND, ON_GROUND, DECORATION, ICONS, DECKS] = [0, 1, 2, 3, 4];

/** A place in the stack. Places are compared by their first number that differs. */
type Rank = readonly [band: number, height: number, order: number];

const compare = (a: Rank, b: Rank): number => a[0] - b[0] || a[1] - b[1] || a[2] - b[2];

/** A guess is made once, and holds until the terrain's settings change. Painting therefore never changes it. */
const guesses = new WeakMap<Terrain, DefaultLayer>();

/** What the settings of a project's terrain say about the order and the heights of layers. */
export class TerrainStack {
  private readonly byName: ReadonlyMap<string, Terrain>;
  private readonly defaults = new Map<Terrain, DefaultLayer>();

  constructor(project: Pick<Project, "terrain" | "levels">) {
    const all = (project.terrain ?? []).filter((terrain) => !paintsPlainTiles(terrain));
    this.byName = new Map(all.map((terrain) => [terrain.name, terrain]));
    for (const terrain of all) {
      const settled = terrain.defaultLayer ?? guesses.get(terrain);
      if (settled) this.defaults.set(terrain, settled);
    }
    for (const terrain of all.filter((each) => !this.defaults.has(each))) {
      const guess = guessDefaultLayer(project, terrain, this.defaults);
      guesses.set(terrain, guess);
      this.defaults.set(terrain, guess);
    }
  }

  /** The terrain's own setting, or else the guess that stands in for it. */
  defaultLayerOf(name: string | undefined): DefaultLayer | undefined {
    const terrain = name === undefined ? undefined : this.byName.get(name);
    return terrain && this.defaults.get(terrain);
  }

  /** The terrain of a cell, if that is ground or a ramp. */
  groundOf(cell: Pick<Cell, "family"> | undefined): Terrain | undefined {
    const terrain = cell && this.byName.get(cell.family);
    return terrain && isGround(terrain) ? terrain : undefined;
  }

  /** Whether a cell is ground at a height of its own, such as water or a hill. Other ground lies on what is there. */
  hasOwnHeight(cell: Pick<Cell, "family"> | undefined): boolean {
    const ground = this.groundOf(cell);
    return ground !== undefined && this.defaults.get(ground)?.height !== undefined;
  }

  /** Whether a layer holds ground with a height of its own that a terrain is joined with, as a hill is with its cliffs. */
  isHostOf(layer: Layer, terrain: Terrain): boolean {
    return layer.holds((cell) => this.hasOwnHeight(cell) && areJoined(terrain, this.groundOf(cell)));
  }

  /** Whether some terrain has a layer of this name as its default. */
  isDefaultName(name: string): boolean {
    return [...this.defaults.values()].some((each) => each.name === name);
  }

  /** New layers for all ground that has a height of its own, from the bottom up. A new level starts with them. */
  groundLayers(): Layer[] {
    const own = [...this.byName.keys()]
      .filter((family) => this.hasOwnHeight({ family }))
      .sort((a, b) => compare(this.rankOf(a), this.rankOf(b)))
      .flatMap((name) => this.defaultLayerOf(name) ?? []);
    return own
      .filter(({ name }, index) => own.findIndex((other) => other.name === name) === index)
      .map(({ name, height }) => Object.assign(new Layer(name), { height }));
  }

  /** Puts a new layer for a terrain or an icon among others: as high as it can go while under what belongs over it. */
  insert(layers: readonly Layer[], layer: Layer, tile: string): Layer[] {
    const rank = this.rankOf(tile, layer.height);
    const ranks = layers.map((each) => this.rankOfLayer(each));
    const under = ranks.findLastIndex((each) => each && compare(each, rank) <= 0);
    const over = ranks.findIndex((each, index) => each && index > under);
    return layers.toSpliced(over < 0 ? layers.length : over, 0, layer);
  }

  private rankOf(tile: string, layerHeight?: number): Rank {
    const terrain = this.byName.get(tile);
    if (!terrain) return [ICONS, 0, 0];
    const { height, order = 0 } = this.defaults.get(terrain) as DefaultLayer;
    if (terrain.role === "deck") return [DECKS, layerHeight ?? 0, 0];
    if (terrain.role === "decoration") return [DECORATION, 0, 0];
    return height === undefined ? [ON_GROUND, 0, 0] : [GROUND, layerHeight ?? height, order];
  }

  /** A layer ranks as the lowest thing that it holds, or while it is empty, that it is the default layer of. */
  private rankOfLayer(layer: Layer): Rank | undefined {
    const tiles = [...this.byName.keys()].filter((name) =>
      layer.count === 0 ? this.defaultLayerOf(name)?.name === layer.name : layer.holds(({ family }) => family === name),
    );
    if (tiles.length === 0) return layer.holds(({ tile }) => !tile) ? [ICONS, 0, 0] : undefined;
    return tiles.map((tile) => this.rankOf(tile, layer.height)).sort(compare)[0];
  }
}
