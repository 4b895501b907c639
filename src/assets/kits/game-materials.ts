import type { Material } from "../../geometry/material.ts";
import type { FamilyDrawing } from "../../model/settings/family-settings.ts";
import type { Kit } from "./kit.ts";

/** The game's materials that a family names, as far as they have been loaded. */
export interface GameMaterials {
  forAll?: Material;
  /** By the name of the kit's material that each replaces. */
  byName: ReadonlyMap<string, Material>;
}

/** `loaded` has the materials by the paths that families give. A family that names none of them gets nothing. */
export function gameMaterialsOf(
  family: FamilyDrawing,
  loaded: ReadonlyMap<string, Material>,
): GameMaterials | undefined {
  const byName = Object.entries(family.materials ?? {}).flatMap(([name, path]) => {
    const material = loaded.get(path);
    return material ? [[name, material] as const] : [];
  });
  const forAll = loaded.get(family.material ?? "");
  return forAll || byName.length > 0 ? { forAll, byName: new Map(byName) } : undefined;
}

export const replacementOf = (game: GameMaterials | undefined, own: Material): Material | undefined =>
  game?.byName.get(own.name) ?? game?.forAll;

/** Returns a material with which a family would look different if it were merged, if it has any. */
export function materialNeedingModel(kit: Kit, game: GameMaterials | undefined): Material | undefined {
  const own = game?.forAll ? [] : [...(kit.materials ?? [])].filter((material) => !replacementOf(game, material));
  return [game?.forAll, ...(game?.byName.values() ?? []), ...own].find((material) => material?.original?.needsModel);
}
