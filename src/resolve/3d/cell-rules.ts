import type { TiledFamily } from "../../assets/kits/shape-rules.ts";
import { TIERS } from "../../assets/kits/shape-rules.ts";
import type { ShapeTable } from "../../assets/kits/shape-table.ts";
import { getOrInsert } from "../../base/collections.ts";
import type { Cell } from "../../model/cell.ts";
import type { LayerCells } from "../../model/layer.ts";

const NEVER_CERTAIN = new Int32Array(256 * TIERS.length).fill(-1);

export interface FamilyShapes {
  family: TiledFamily;
  table: ShapeTable;
  /** The placement number of the family's first shape, unturned. Add `shape * 4 + turn` to get any other. */
  first: number;
}

/** All that the autotiler needs to know about one of a layer's codes. */
export interface CellRule extends FamilyShapes {
  cell: Cell;
  /** Whether the mask and the tier alone decide the shape, because there is no turn, pinned shape, slope or fitter. */
  plain: boolean;
  /** See {@link ShapeTable.certain}. */
  certain: Int32Array;
  /** All the rules of one family share this object. */
  neighbours: Neighbours;
}

/** The cells that count as a family's neighbours. */
export interface Neighbours {
  /** Holds a 1 for each code that counts as a neighbour. */
  codes: Uint8Array;
  /** Holds a bit for each cell that counts as a neighbour. It is worked out when the family's first cell is met. */
  cells: Int32Array | undefined;
}

/** The rule for each code of a palette. A cell whose family is not known has none. */
export function cellRulesFor(
  palette: LayerCells["palette"],
  families: ReadonlyMap<string, FamilyShapes>,
): (CellRule | undefined)[] {
  const byFamily = new Map<TiledFamily, Neighbours>();
  const neighboursOf = ({ name, joins }: TiledFamily): Neighbours => {
    const joined = new Set([name, ...joins]);
    return {
      codes: Uint8Array.from(palette, (cell) => Number(cell !== undefined && joined.has(cell.family))),
      cells: undefined,
    };
  };
  return palette.map((cell) => {
    const shapes = cell && families.get(cell.family);
    if (!cell || !shapes) return undefined;
    const { family, table, first } = shapes;
    const { role, fitter } = family.kit;
    const plain = cell.turn === undefined && cell.shape === undefined && role !== "slope" && !fitter;
    const neighbours = getOrInsert(byFamily, family, () => neighboursOf(family));
    return { family, table, first, cell, plain, certain: plain ? table.certain : NEVER_CERTAIN, neighbours };
  });
}
