import type { LoadedFamily } from "../../assets/kits/families.ts";
import type { Spill, WaterCorner, WaterForm, WaterSurface } from "../../assets/kits/water-form.ts";
import { lowestBit } from "../../base/bits.ts";
import { getOrInsert, lazy } from "../../base/collections.ts";
import { TURNS } from "../../base/space.ts";
import type { ReshapeContext, Reshaper } from "../3d/reshaper.ts";
import { FLOW_MARGIN, FLOW_REACH, Flow } from "./flow.ts";
import { LONGEST_FALL, WaterCells } from "./water-cells.ts";

/** A corner takes its flow from the cells around it, which adds one. */
const REACH = FLOW_REACH + FLOW_MARGIN + 1;

/** The flow at a corner is rounded to this, since each different flow is another shape to prepare. */
const FLOW_STEP = 2;

const NO_MARGINS = [0, 0, 0, 0];
const still = (isShore: boolean): WaterForm => ({
  surface: { corners: TURNS.map(() => ({ east: 0, south: 0, isShore })), margins: NO_MARGINS, isInBank: isShore },
  spills: [],
});
/** Nearly every cell of a lake has one of these forms, so they are made only once. */
const UNSEEN: WaterForm = { spills: [] };
const OPEN_WATER = still(false);
const UNDER_BANK = still(true);

/** Fits each cell of water to its banks, its flow and its falls. A cell with a pinned shape keeps that. */
export const waterReshaper: Reshaper = {
  reachOf: (_, { kit }) => (kit.water ? REACH : 0),
  depth: LONGEST_FALL,
  reshape(context) {
    const { layers, families, box, indexer } = context;
    const forms = lazy(() => new WaterForms(new WaterCells(layers, families, box, REACH)));
    for (const [layer, { palette }] of layers.entries()) {
      const codes = Uint8Array.from(palette, (cell) =>
        Number(cell?.shape === undefined && !!families.find(({ name }) => name === cell?.family)?.kit.water),
      );
      if (!codes.includes(1)) continue;
      const wet = context.cells[layer].allBitsInTable(codes);
      const placementFor = placementMaker(context);
      for (let word = 0; word < wet.length; word++) {
        for (let left = wet[word]; left !== 0; left &= left - 1) {
          const index = indexer.firstIndexOf(word) + lowestBit(left);
          const placement = context.placements[layer][index];
          if (placement === 0) continue;
          const y = indexer.y(index);
          const form = forms().at(indexer.x(index), y, indexer.z(index), y === box.max[1] - 1);
          context.replace(layer, index, placementFor(placement, form));
        }
      }
    }
  },
};

/** Derives placements from the kit's own. Their areas and colliders stay those of the kit's blocks. */
function placementMaker({ derive, placementOf }: ReshapeContext): (placement: number, form: WaterForm) => number {
  const derived = (placement: number, form: WaterForm): number =>
    derive(placementOf(placement).base ?? placement, `water ${JSON.stringify(form)}`, ({ shape, family }) => {
      const { kit, texture, gameMaterials } = family as LoadedFamily;
      const mesh = lazy(() => kit.water?.({ ...form, hasMist: !texture && !gameMaterials?.forAll }) ?? []);
      return { shape: { ...shape, mesh, collider: shape.mesh }, turn: 0 };
    });
  const usual = new Map([UNSEEN, OPEN_WATER, UNDER_BANK].map((form) => [form, [] as number[]]));
  return (placement, form) => {
    const known = usual.get(form);
    if (!known) return derived(placement, form);
    known[placement] ??= derived(placement, form);
    return known[placement];
  };
}

class WaterForms {
  private readonly cells: WaterCells;
  private readonly flows = new Map<number, Flow>();

  constructor(cells: WaterCells) {
    this.cells = cells;
  }

  /** `isCut` says that the floors above are not drawn, as in the editor, so that deep water needs a top to be seen. */
  at(x: number, y: number, z: number, isCut: boolean): WaterForm {
    const { cells } = this;
    const cell = cells.indexer.index(x, y, z);
    if ((!isCut && cells.isEnclosed(cell)) || !cells.isStanding(cell)) return UNSEEN;
    const spills: Spill[] = [];
    for (const side of TURNS) {
      const spill = cells.spillAt(cell, side);
      if (spill) spills.push({ ...spill, goesOn: [this.goesOn(cell, spill, 3), this.goesOn(cell, spill, 1)] });
    }
    if (cells.isStanding(cell + 1)) {
      if (isCut) return { ...OPEN_WATER, spills };
      return spills.length > 0 ? { spills } : UNSEEN;
    }
    const flow = getOrInsert(this.flows, y, () => new Flow(cells, y));
    if (spills.length === 0 && cells.around.every((step) => cells.isWet(cell + step))) {
      const banks = cells.around.reduce(
        (sum, step) => sum + Number(cells.isBank(cell + step)),
        Number(cells.isBank(cell)),
      );
      if (banks === 9) return UNDER_BANK;
      if (banks === 0 && flow.isCalmAround(cell)) return OPEN_WATER;
    }
    return { surface: this.surfaceAt(cell, flow), spills };
  }

  /** Whether the cell beside a fall, so many turns round from its side, has the same fall. */
  private goesOn(cell: number, { side, hasLip, drop, end }: Spill, turns: number): boolean {
    const next = this.cells.spillAt(cell + this.cells.steps[(side + turns) % 4], side);
    return next?.hasLip === hasLip && next.drop === drop && next.end === end;
  }

  private surfaceAt(cell: number, flow: Flow): WaterSurface {
    const { cells } = this;
    const { steps } = cells;
    const corners = TURNS.map((side) => {
      const [ahead, left] = [steps[side], steps[(side + 3) % 4]];
      // The order is the same for every cell that shares the corner, so that their sums are equal to the last bit.
      return this.cornerOf(
        [cell, cell + ahead, cell + left, cell + ahead + left].sort((a, b) => a - b),
        flow,
      );
    });
    const margins = steps.map((step) => {
      if (cells.isBank(cell)) return cells.isAir(cell + step) ? -1 : 0;
      return cells.isBank(cell + step) && !cells.isWet(cell + step) ? 1 : 0;
    });
    return { corners, margins, isInBank: cells.isBank(cell) };
  }

  /** A corner has the mean flow of the open water around it. */
  private cornerOf(around: readonly number[], flow: Flow): WaterCorner {
    const flows = around.filter((cell) => flow.isOpen(cell)).map((cell) => flow.at(cell));
    const mean = (axis: number): number => {
      const exact = flows.reduce((sum, each) => sum + each[axis], 0) / (flows.length || 1);
      return Math.sign(exact) * Math.round(Math.abs(exact) / FLOW_STEP) * FLOW_STEP + 0;
    };
    return { east: mean(0), south: mean(1), isShore: around.some((cell) => this.cells.isBank(cell)) };
  }
}
