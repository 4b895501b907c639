import { cellKey, cellOfKey, type Vec2 } from "../../base/space.ts";
import type { Cell } from "../../model/cell.ts";
import type { Layer } from "../../model/layer.ts";
import type { Properties } from "../../model/properties.ts";
import type { PartRule } from "../../model/settings/part-rules.ts";
import { cellsOfPart, type FoundPart, GROWTH_STEPS, mergeProperties, type Part } from "./part.ts";

type Extent = Pick<Part, "length" | "height">;

/** The wanted cells of a 2D layer by their keys, in reading order. */
export function cellsInReadingOrder(layer: Layer, wanted: (cell: Cell) => boolean = () => true): Map<number, Cell> {
  const keys: number[] = [];
  layer.forEach2D((x, y, cell) => {
    if (wanted(cell)) keys.push(cellKey(x, y));
  });
  const cells = new Map<number, Cell>();
  for (const key of Float64Array.from(keys).sort()) cells.set(key, layer.get2D(...cellOfKey(key)) as Cell);
  return cells;
}

/**
 * Finds a layer's parts, in the reading order of their anchors. Each cell that has a rule belongs to exactly one part,
 * unless the rule is ignored. The time taken follows the number of cells, however far apart they lie.
 */
export function findParts(
  cells: ReadonlyMap<number, Cell>,
  rules: ReadonlyMap<string, PartRule>,
  layer: { name: string; tileSize: Vec2 },
): FoundPart[] {
  const found: FoundPart[] = [];
  const taken = new Set<number>();
  /** Marks a part's cells as taken, and returns what they say of it together. Where two disagree, the earlier wins. */
  const take = (part: Part, { grow }: PartRule): Pick<Cell, "id" | "properties"> => {
    let id: string | undefined;
    let properties: Properties | undefined;
    for (const at of cellsOfPart(part, grow)) {
      const cell = cells.get(cellKey(...at)) as Cell;
      if (cell.properties) properties = { ...cell.properties, ...properties };
      id ??= cell.id;
      taken.add(cellKey(...at));
    }
    return { id, properties };
  };
  for (const [key, cell] of cells) {
    const rule = rules.get(cell.family);
    if (!rule || rule.ignore || taken.has(key)) continue;
    const isFree = (other: number): boolean => cells.get(other)?.family === cell.family && !taken.has(other);
    const step = cellKey(...GROWTH_STEPS[rule.grow]);
    // A run that goes upward is met at its top first. Its cells are skipped until the anchor, at its bottom, is
    // reached.
    if (step < 0 && isFree(key - step)) continue;
    const [x, y] = cellOfKey(key);
    const extent = rule.grow === "rectangle" ? rectangleAt(key, isFree) : runAt(key, step, isFree);
    const part: Part = { kind: rule.kind, x, y, ...extent, layer: layer.name };
    const own = step === 0 ? cell : take(part, rule);
    const properties = mergeProperties(rule.properties, own.properties);
    if (own.id !== undefined) part.id = own.id;
    if (properties) part.properties = properties;
    found.push({
      part,
      rule,
      position: [x * layer.tileSize[0], y * layer.tileSize[1]],
      flip: step === 0 ? cell.flip : undefined,
    });
  }
  return found;
}

function runAt(anchor: number, step: number, isFree: (key: number) => boolean): Extent {
  let length = 1;
  while (step !== 0 && isFree(anchor + length * step)) length++;
  return { length };
}

/** Grows a rectangle from its anchor, first as far right as it can go and then as far down. */
function rectangleAt(anchor: number, isFree: (key: number) => boolean): Extent {
  const { length } = runAt(anchor, 1, isFree);
  const isRowFree = (y: number): boolean => {
    for (let x = 0; x < length; x++) if (!isFree(anchor + cellKey(x, y))) return false;
    return true;
  };
  let height = 1;
  while (isRowFree(height)) height++;
  return { length, height };
}
