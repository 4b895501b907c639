import { type KitRules, TIERS } from "../../assets/kits/shape-rules.ts";
import type { ShapeTable } from "../../assets/kits/shape-table.ts";
import type { Cell } from "../../model/cell.ts";
import type { LayerCells } from "../../model/layer.ts";

const NEVER_CERTAIN = new Int32Array(256 * TIERS.length).fill(-1);

export interface TiledFamily {
  name: string;
  joins: readonly string[];
  kit: KitRules;
}

export interface FamilyShapes {
  family: TiledFamily;
  table: ShapeTable;
  /** The placement of its first shape, unturned. `shape * 4 + turn` counts on from there. */
  first: number;
}

/** What one of a layer's codes stands for. */
export interface CellRule extends FamilyShapes {
  cell: Cell;
  /** By code: 1 where that counts as a neighbour. */
  joins: Uint8Array;
  /** By code: 1 for its own. */
  own: Uint8Array;
  /** Mask and tier alone decide, with no turn or pin to heed. */
  plain: boolean;
  /** See {@link ShapeTable.certain}. */
  certain: Int32Array;
  /** By word: the cells that join it, once that has been asked. */
  joined: Int32Array | undefined;
}

/** By code. Nothing for a family that is not known. */
export function cellRulesFor(
  palette: LayerCells["palette"],
  families: ReadonlyMap<string, FamilyShapes>,
): (CellRule | undefined)[] {
  return palette.map((cell) => {
    const shapes = cell && families.get(cell.family);
    if (!cell || !shapes) return undefined;
    const { family, table, first } = shapes;
    const [joins, own] = [new Uint8Array(palette.length), new Uint8Array(palette.length)];
    palette.forEach((other, code) => {
      joins[code] = Number(
        other !== undefined && (other.family === family.name || family.joins.includes(other.family)),
      );
      own[code] = Number(other === cell);
    });
    const { role, hasBays } = family.kit;
    const plain = cell.turn === undefined && cell.shape === undefined && role !== "slope" && !hasBays;
    const certain = plain ? table.certain : NEVER_CERTAIN;
    return { family, table, first, cell, joins, own, plain, certain, joined: undefined };
  });
}
