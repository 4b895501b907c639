/** Decides which of a chunk's models are drawn as instances, and not copied into its batch. */

import { type Drawing, drawingOf, type Viewer } from "../../assets/kits/family-material.ts";
import type { PackModel } from "../../assets/packs/pack-model.ts";
import { getOrInsert } from "../../base/collections.ts";
import type { PlacedModel } from "../../resolve/models/placed-model.ts";

/** A batch of this many triangles is a file of about 10 MB. */
const BATCH_TRIANGLES = 250_000;

/** A mirrored instance would be drawn inside out. */
const isMirrored = ({ scale: [x, y, z] }: PlacedModel): boolean => x * y * z < 0;

/**
 * A batch costs memory for each copy, and instances cost a draw call for each model. So the models that weigh most in a
 * large batch are taken out of it, but never more than half of them.
 */
function heaviest(batched: readonly PlacedModel[]): PlacedModel[] {
  const copies = new Map<PackModel, PlacedModel[]>();
  for (const placed of batched) getOrInsert(copies, placed.model, () => []).push(placed);
  const weightOf = (all: readonly PlacedModel[]): number => all.length * all[0].model.fixed().length;
  const byWeight = [...copies.values()].sort((a, b) => weightOf(b) - weightOf(a));
  let left = byWeight.reduce((sum, all) => sum + weightOf(all), 0);
  return byWeight.slice(0, Math.ceil(byWeight.length / 2)).flatMap((all) => {
    if (left <= BATCH_TRIANGLES || all.length === 1) return [];
    left -= weightOf(all);
    return all.filter((placed) => !isMirrored(placed));
  });
}

/** Only Godot is given instances. They cannot have a lightmap, so with one only families that are not merged get them. */
export function instancedAmong(models: readonly PlacedModel[], viewer: Viewer, hasLightmap: boolean): Set<PlacedModel> {
  const drawnAs = (wanted: Drawing): PlacedModel[] =>
    models.filter(({ family }) => drawingOf(family, viewer) === wanted);
  return new Set([...drawnAs("instances"), ...(viewer === "godot" && !hasLightmap ? heaviest(drawnAs("merged")) : [])]);
}
