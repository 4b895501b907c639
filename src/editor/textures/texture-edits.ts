/** The edits that give a family an atlas. */

import { hasTileMap } from "../../assets/kits/family-texture.ts";
import type { Kit } from "../../assets/kits/kit.ts";
import { findSlice } from "../../geometry/atlas.ts";
import type { Family } from "../../model/project.ts";
import { FACINGS, type Facing, type FamilyTexture, type SliceName } from "../../model/settings/atlas-settings.ts";
import type { Editor } from "../core/editor.ts";
import { changeFamily } from "../families/family-edits.ts";

/** The slice that is named like the family, or else the first that has an image. */
function likelySlice({ assets }: Editor, atlas: string, family: string): SliceName {
  const slices = assets.atlases.get(atlas)?.slices.filter(({ empty }) => !empty) ?? [];
  return (slices.find(({ name }) => name === family) ?? slices[0])?.name ?? 0;
}

/** Chooses a family's slices in an atlas: those of its own that the atlas has, or else a likely one. */
function slicesIn(editor: Editor, name: string, { name: family, texture }: Family): Pick<FamilyTexture, Facing> {
  const atlas = editor.assets.atlases.get(name);
  const kept = FACINGS.flatMap((facing) => {
    const wanted = texture?.[facing];
    const slice = atlas && wanted !== undefined ? findSlice(atlas, wanted) : undefined;
    return slice === undefined || atlas?.slices[slice].empty ? [] : [[facing, wanted]];
  });
  return kept.length > 0 ? Object.fromEntries(kept) : { top: likelySlice(editor, name, family) };
}

/** Whether a kit has the UV maps by which it chooses its own slices. */
export const choosesSlices = (kit: Kit): boolean => kit.shapes.some((shape) => shape.mesh().some(hasTileMap));

export const namesSlices = ({ texture }: Family): boolean => FACINGS.some((facing) => texture?.[facing] !== undefined);

/**
 * Gives a family an atlas. Without `by`, a family that names its slices goes on so, and others leave it to a kit that
 * can.
 */
export function chooseAtlas(editor: Editor, family: Family, atlas: string, by?: "name" | "kit"): void {
  const kit = editor.families.named(family.name)?.kit;
  const byName = by ? by === "name" : namesSlices(family) || !(kit && choosesSlices(kit));
  const { size, kitColors } = family.texture ?? {};
  changeFamily(editor.document, family, {
    texture: byName ? { atlas, ...slicesIn(editor, atlas, family), size, kitColors } : { atlas },
  });
}

export function chooseAtlasIfLoaded(editor: Editor, familyName: string, atlas: string): void {
  const family = editor.project.families.find(({ name }) => name === familyName);
  if (family && editor.assets.atlases.has(atlas)) chooseAtlas(editor, family, atlas);
}
