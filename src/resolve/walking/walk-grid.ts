import { cellKey, cellOfKey, type Vec2 } from "../../base/space.ts";
import type { Cell } from "../../model/cell.ts";
import type { Layer } from "../../model/layer.ts";
import type { Mask } from "../../model/mask.ts";
import type { Project } from "../../model/project.ts";
import { footprintOf } from "../../model/settings/part-rules.ts";
import type { Terrain } from "../../model/settings/terrain.ts";
import { mask2D } from "../2d/mask.ts";
import { FOUR_SIDES, type Side } from "./sides.ts";

/** The ground in one cell, below any deck, with all layers taken together. */
export interface Ground {
  /** The greatest height among the layers that have ground here. */
  height: number;
  /** The last layer that has ground here. Its terrain is the one that is seen and stood on. */
  layer: Layer;
  terrain: Terrain;
}

/**
 * One cell of a deck, which is a bridge's walkway. Each side at which the deck ends is in one of the two masks: it has
 * either a door, through which a body can step on or off, or a rail.
 */
export interface Deck {
  doors: Mask;
  rails: Mask;
}

/** The steps from a part's own cell, which is the middle of the bottom row, to each cell of its footprint. */
const footprintSteps = ([width, depth]: Vec2): Vec2[] =>
  Array.from({ length: width * depth }, (_, index) => [(index % width) - (width >> 1), -Math.floor(index / width)]);

/** The ground and the decks of a level seen from above. Each answer is worked out from the cells around its place. */
export class WalkGrid {
  readonly layers: readonly Layer[];
  /** The heights that have decks, lowest first. Deck number n is at `deckHeights[n - 1]`, and number 0 is the ground. */
  readonly deckHeights: readonly number[];
  private readonly terrain: ReadonlyMap<string, Terrain>;
  private readonly solidKinds: ReadonlySet<string>;
  /** The width and the depth of the solid parts that block more than their own cell. */
  private readonly footprints: ReadonlyMap<string, Vec2>;
  private readonly deckLayers: readonly Layer[];

  constructor({ terrain = [], parts }: Pick<Project, "terrain" | "parts">, layers: readonly Layer[]) {
    this.layers = layers;
    this.terrain = new Map(terrain.map((each) => [each.name, each]));
    this.solidKinds = new Set([
      ...(parts?.rules ?? []).flatMap(({ kind, collision, ignore }) => (collision === "solid" && !ignore ? kind : [])),
      ...terrain.flatMap(({ name, role, collision }) => (role === "decoration" && collision === "solid" ? name : [])),
    ]);
    this.footprints = new Map(
      parts?.rules.flatMap((rule) => {
        const footprint = footprintOf(rule);
        return footprint ? [[rule.kind, footprint]] : [];
      }),
    );
    this.deckLayers = layers.filter((layer) => layer.holds((cell) => this.isDeck(cell)));
    this.deckHeights = [...new Set(this.deckLayers.map(({ height }) => height))].sort((a, b) => a - b);
  }

  /** The deck number of a layer's decks. */
  deckNumberOf(layer: Layer): number {
    return this.deckHeights.indexOf(layer.height) + 1;
  }

  groundAt(x: number, y: number): Ground | undefined {
    let ground: Ground | undefined;
    for (const layer of this.layers) {
      const cell = layer.get2D(x, y);
      const terrain = cell && this.terrain.get(cell.family);
      if (!terrain || terrain.role === "deck" || terrain.role === "decoration") continue;
      ground = { height: Math.max(layer.height, ground?.height ?? -Infinity), layer, terrain };
    }
    return ground;
  }

  /** The ground, where it can be walked on. */
  floorAt(x: number, y: number): Ground | undefined {
    const ground = this.groundAt(x, y);
    return ground?.terrain.collision === "solid" ? undefined : ground;
  }

  /** Whether something solid, such as a tree or a part of a house, stands on the ground. */
  isBlocked(x: number, y: number): boolean {
    if (this.layers.some((layer) => this.blocks(layer.get2D(x, y)))) return true;
    // The cells whose footprint would reach this one lie in that footprint turned upside down.
    return [...this.footprints].some(([kind, size]) =>
      footprintSteps(size).some(([right, down]) =>
        this.layers.some((layer) => layer.get2D(x - right, y - down)?.family === kind),
      ),
    );
  }

  /** Whether the floors on both sides of an edge are of one height, or joined by a ramp. */
  isEven(x: number, y: number, side: Side): boolean {
    const here = this.floorAt(x, y);
    const there = this.floorAt(x + side.x, y + side.y);
    if (!here || !there) return false;
    return here.height === there.height || here.terrain.role === "ramp" || there.terrain.role === "ramp";
  }

  deckAt(x: number, y: number, deckNumber: number): Deck | undefined {
    const cell = this.deckCell(x, y, deckNumber);
    if (!cell) return undefined;
    const deck = { doors: 0, rails: 0 };
    for (const side of FOUR_SIDES) {
      if (this.deckCell(x + side.x, y + side.y, deckNumber)) continue;
      const floor = this.floorAt(x + side.x, y + side.y);
      deck[floor && (cell.entrance || floor.height === this.deckHeights[deckNumber - 1]) ? "doors" : "rails"] |=
        side.bit;
    }
    return deck;
  }

  /** Returns the number of the lowest deck that has a door on one of the `sides` of this cell, or 0 if none has. */
  doorAt(x: number, y: number, sides: Mask): number {
    return this.deckHeights.findIndex((_, index) => (this.deckAt(x, y, index + 1)?.doors ?? 0) & sides) + 1;
  }

  /** Returns the number of the highest deck in this cell, or 0 if there is none. */
  topDeck(x: number, y: number): number {
    return this.deckHeights.findLastIndex((_, index) => this.deckCell(x, y, index + 1)) + 1;
  }

  /**
   * Returns the neighbours that a deck's tile joins: other cells of the deck, and the ground beyond its own doors and
   * those of the deck cells beside it.
   */
  joinedAround(x: number, y: number, deckNumber: number): Mask {
    const leadsTo = (fromX: number, fromY: number, toX: number, toY: number): boolean => {
      const side = FOUR_SIDES.find((each) => each.x === toX - fromX && each.y === toY - fromY);
      return side !== undefined && ((this.deckAt(fromX, fromY, deckNumber)?.doors ?? 0) & side.bit) !== 0;
    };
    return mask2D(cellKey(x, y), (key) => {
      const [toX, toY] = cellOfKey(key);
      return (
        this.deckCell(toX, toY, deckNumber) !== undefined || leadsTo(x, toY, toX, toY) || leadsTo(toX, y, toX, toY)
      );
    });
  }

  /** The keys of the cells of one deck number, in reading order. */
  deckCells(deckNumber: number): number[] {
    const keys = this.deckLayers.flatMap((layer) =>
      this.deckNumberOf(layer) === deckNumber ? this.deckKeys(layer) : [],
    );
    return [...new Set(keys)].sort((a, b) => a - b);
  }

  /** The keys of the cells that have a floor, in reading order. */
  floorCells(): readonly number[] {
    const keys: number[] = [];
    for (const layer of this.layers) {
      layer.forEach2D((x, y) => {
        if (this.floorAt(x, y)?.layer === layer) keys.push(cellKey(x, y));
      });
    }
    return [...Float64Array.from(keys).sort()];
  }

  protected blocks(cell: Cell | undefined): boolean {
    return cell !== undefined && this.solidKinds.has(cell.family);
  }

  /** The steps from a cell to each cell that it blocks. */
  protected stepsBlockedBy(cell: Cell): Vec2[] {
    return this.blocks(cell) ? footprintSteps(this.footprints.get(cell.family) ?? [1, 1]) : [];
  }

  protected isDeck(cell: Cell | undefined): boolean {
    return cell !== undefined && this.terrain.get(cell.family)?.role === "deck";
  }

  protected deckCell(x: number, y: number, deckNumber: number): Cell | undefined {
    let found: Cell | undefined;
    for (const layer of this.deckLayers) {
      const cell = layer.height === this.deckHeights[deckNumber - 1] ? layer.get2D(x, y) : undefined;
      if (this.isDeck(cell) && !found?.entrance) found = cell;
    }
    return found;
  }

  private deckKeys(layer: Layer): number[] {
    const keys: number[] = [];
    layer.forEach2D((x, y, cell) => {
      if (this.isDeck(cell)) keys.push(cellKey(x, y));
    });
    return keys;
  }
}
