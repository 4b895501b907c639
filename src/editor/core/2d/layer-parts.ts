import { cellKey, cellOfKey, type Vec2 } from "../../../base/space.ts";
import type { Cell } from "../../../model/cell.ts";
import type { Layer } from "../../../model/layer.ts";
import type { Properties } from "../../../model/properties.ts";
import type { Growth, PartRule } from "../../../model/settings/part-rules.ts";
import { CellGrid } from "../../../model/storage/cell-grid.ts";
import { findParts } from "../../../resolve/parts/find-parts.ts";
import { cellsOfPart, GROWTH_STEPS, type Part } from "../../../resolve/parts/part.ts";
import { cellsOfRect, rectOfBox } from "./rect.ts";
import type { RulesByKind, TerrainByName } from "./tiles.ts";

/** A part of a level that is being edited. */
export interface EditedPart {
  part: Part;
  rule: PartRule;
  /** Its cells, starting with the anchor. */
  cells: Vec2[];
  /** Its properties, without the rule's. */
  own: Properties | undefined;
}

/** Maps the key of a cell to the part that it is in, and to its index among that part's cells. */
export type PartCells = Map<number, { of: EditedPart; index: number }>;

/** The numbers to add to a cell's key to get each neighbour that can be in the same part. */
function joinsOf(grow: Growth): number[] {
  const steps =
    grow === "rectangle" ? [GROWTH_STEPS.row, GROWTH_STEPS.column] : grow === "single" ? [] : [GROWTH_STEPS[grow]];
  return steps.flatMap((step) => [cellKey(...step), -cellKey(...step)]);
}

/**
 * The parts that a scan of the whole layer would find at `seeds`. Only the cells that are joined to those are
 * scanned, since no others bear on them. It finds nothing if there are more than `limit`.
 */
function partsAround(
  seeds: Iterable<number>,
  cellAt: (key: number) => Cell | undefined,
  rules: RulesByKind,
  limit = Infinity,
): PartCells {
  const joined = new Map<number, Cell>();
  const joins = new Map([...rules].map(([kind, { grow }]) => [kind, joinsOf(grow)]));
  for (const key of seeds) {
    const cell = cellAt(key);
    if (cell) joined.set(key, cell);
  }
  const found: PartCells = new Map();
  for (const [key, { family }] of joined) {
    if (joined.size > limit) return found;
    for (const step of joins.get(family) ?? []) {
      const next = joined.has(key + step) ? undefined : cellAt(key + step);
      if (next?.family === family) joined.set(key + step, next);
    }
  }
  const bare = new Map([...rules].map(([kind, rule]) => [kind, { ...rule, properties: undefined }]));
  const inOrder = new Map([...joined].sort(([a], [b]) => a - b));
  for (const { part } of findParts(inOrder, bare, { name: "", tileSize: [1, 1] })) {
    const rule = rules.get(part.kind) as PartRule;
    const of: EditedPart = { part, rule, cells: cellsOfPart(part, rule.grow), own: part.properties };
    for (const [index, at] of of.cells.entries()) found.set(cellKey(...at), { of, index });
  }
  return found;
}

const cellOn = (layer: Layer, key: number): Cell | undefined => layer.get2D(...cellOfKey(key));

export function partAt(layer: Layer, at: Vec2, rules: RulesByKind): EditedPart | undefined {
  return partsAround([cellKey(...at)], (key) => cellOn(layer, key), rules).get(cellKey(...at))?.of;
}

/** Finds the parts that some cells would be in if the changes were made. An undefined cell means an erased one. */
export function previewParts(
  layer: Layer,
  changes: ReadonlyMap<number, Cell | undefined>,
  rules: RulesByKind,
  limit?: number,
): PartCells {
  return partsAround(changes.keys(), (key) => (changes.has(key) ? changes.get(key) : cellOn(layer, key)), rules, limit);
}

/** Keeps a layer's parts up to date. An edit costs only as much as the parts that it touches. */
export class LayerParts {
  /**
   * The cells of the parts that can grow. Parts whose rule keeps them to one cell are most of a level, and are left
   * out.
   */
  readonly grown: PartCells = new Map();
  /** Maps the key of each cell that is neither a tile nor terrain nor has a rule to its name. */
  readonly withoutRule = new Map<number, string>();
  /** Which cells are terrain, and which of those are decks. */
  readonly terrain = new CellGrid();
  readonly decks = new CellGrid();
  /** Which cells are parts of one cell. */
  private readonly singles = new CellGrid();
  private readonly changed = new Set<number>();
  private grownCount = 0;
  private readonly layer: Layer;
  private readonly rules: RulesByKind;
  private readonly terrains: TerrainByName;
  /** Stops following the layer. */
  readonly dispose: () => void;

  constructor(layer: Layer, rules: RulesByKind, terrains: TerrainByName = new Map()) {
    this.layer = layer;
    this.terrains = terrains;
    this.rules = rules;
    this.dispose = layer.onChange((box) => {
      for (const at of cellsOfRect(rectOfBox(box))) this.changed.add(cellKey(...at));
    });
    if (layer.palette.every((cell) => !cell || cell.tile)) return;
    layer.forEach2D((x, y, { family, tile }) => {
      if (tile) return;
      const rule = rules.get(family);
      if (terrains.has(family)) this.noteTerrain([x, y], family);
      else if (rule?.grow === "single" && !rule.ignore) this.singles.set(x, 0, y, 1);
      else this.changed.add(cellKey(x, y));
    });
    this.update();
  }

  /** The number of parts at the last update. */
  get count(): number {
    return this.singles.count + this.grownCount;
  }

  /** Takes in the changes since the last call. Returns the keys of the cells that changed, or whose parts may have. */
  update(): number[] {
    if (this.changed.size === 0) return [];
    const seeds: number[] = [];
    for (const key of this.changed) {
      const before = this.grown.get(key)?.of;
      for (const step of before ? joinsOf(before.rule.grow) : [])
        if (this.grown.has(key + step)) seeds.push(key + step);
      this.withoutRule.delete(key);
      const [cell, [x, y]] = [cellOn(this.layer, key), cellOfKey(key)];
      const family = cell?.tile ? undefined : cell?.family;
      this.noteTerrain([x, y], family);
      if (this.singles.get(x, 0, y)) this.singles.set(x, 0, y, 0);
      if (family === undefined || this.terrains.has(family)) continue;
      const rule = this.rules.get(family);
      if (!rule) this.withoutRule.set(key, family);
      else if (rule.ignore) continue;
      else if (rule.grow === "single") this.singles.set(x, 0, y, 1);
      else seeds.push(key);
    }
    const found = partsAround(seeds, (key) => cellOn(this.layer, key), this.rules);
    const touched = [...this.changed, ...found.keys()];
    for (const key of touched) {
      if (this.grown.get(key)?.index === 0) this.grownCount--;
      this.grown.delete(key);
    }
    for (const [key, cell] of found) {
      if (cell.of.rule.grow === "single") continue;
      this.grown.set(key, cell);
      if (cell.index === 0) this.grownCount++;
    }
    this.changed.clear();
    return touched;
  }

  private noteTerrain([x, y]: Vec2, family = ""): void {
    const terrain = this.terrains.get(family);
    if (terrain || this.terrain.get(x, 0, y)) this.terrain.set(x, 0, y, Number(terrain !== undefined));
    if (terrain?.role === "deck" || this.decks.get(x, 0, y)) this.decks.set(x, 0, y, Number(terrain?.role === "deck"));
  }
}
