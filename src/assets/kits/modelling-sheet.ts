/** Lays a kit out as a modelling sheet, with one named model for each tile. */

import { mapVec3, type Vec3 } from "../../base/space.ts";
import { turnMesh } from "../../geometry/triangle.ts";
import { copyNumbers } from "./copy-numbers.ts";
import { copySuffix } from "./from-models/names.ts";
import type { Kit } from "./kit.ts";
import { masksOf, TIERS } from "./shape-rules.ts";
import { ShapeTable } from "./shape-table.ts";
import { outOfCell, type TileModel } from "./tile-model.ts";

export interface SheetModel extends TileModel {
  /** The position of the model's origin on the sheet, in metres. */
  place: Vec3;
}

const COLUMNS = 8;
const SPACING = 1.5;

/** Places models in rows. Each model's origin is in the middle of its cell's floor. */
export function layOut(models: readonly TileModel[], size: Vec3): SheetModel[] {
  const cellBox = { size, min: mapVec3((axis) => (axis === 1 ? 0 : -size[axis] / 2)) };
  return models.map(({ name, mesh, collider }, index) => ({
    name,
    mesh: outOfCell(mesh, cellBox),
    collider: collider && outOfCell(collider, cellBox),
    place: [(index % COLUMNS) * SPACING * size[0], 0, Math.floor(index / COLUMNS) * SPACING * size[2]],
  }));
}

/**
 * Lays out a model for every mask, tier and variant that the kit has, already turned. The names let it be read back as
 * a kit.
 */
export function layOutKit(kit: Kit): SheetModel[] {
  const table = new ShapeTable(kit);
  const masks = masksOf(kit);
  const tiles = TIERS.flatMap((tier, tierIndex) =>
    masks.flatMap((mask) => {
      const { variants, missing } = table.choice(mask, tierIndex);
      const own = variants.filter(({ shape }) => !missing && (tier === "top" || kit.shapes[shape].tier === tier));
      const copies = copyNumbers(own.map(({ shape }) => kit.shapes[shape].name));
      return own.map(({ shape: index, turns: [turn], weight }, variant): TileModel => {
        const { mesh, collider } = kit.shapes[index];
        const tags = [
          tier !== "top" && `_${tier}`,
          weight !== 1 && `_weight${Number.isInteger(weight) ? weight : weight.toFixed(4)}`,
          copySuffix(copies[variant]),
        ];
        return {
          name: mask + tags.filter(Boolean).join(""),
          mesh: turnMesh(mesh(), turn),
          collider: collider && turnMesh(collider(), turn),
        };
      });
    }),
  );
  const extras = kit.shapes
    .filter(({ weight }) => weight === 0)
    .map(({ name, mesh, collider }) => ({ name, mesh: mesh(), collider: collider?.() }));
  return layOut([...tiles, ...extras], kit.cellSize ?? [1, 1, 1]);
}
