import {
  DEFAULT_LAYERS,
  type FamilyPhysics,
  gameSettingsOf,
  layerBits,
  layersOf,
} from "../../model/settings/family-settings.ts";

/** What a family collides as. Families with equal bodies share one collider in each chunk. */
export interface Body {
  /** This is the same for equal bodies, and for no others. */
  key: string;
  /** A bit for each collision layer. */
  layers: number;
  mask: number;
  physicsMaterial?: FamilyPhysics["physicsMaterial"];
}

export function bodyOf(family: FamilyPhysics): Body {
  const { collisionLayers = DEFAULT_LAYERS, collisionMask = DEFAULT_LAYERS, physicsMaterial } = gameSettingsOf(family);
  const settings = { layers: layerBits(collisionLayers), mask: layerBits(collisionMask), physicsMaterial };
  return { key: JSON.stringify(settings), ...settings };
}

/** The body of a family that sets nothing. */
export const DEFAULT_BODY = bodyOf({});

/** Describes a body in a family's own terms, for a format that has no bodies. The default one needs no description. */
export const extrasOf = ({ key, layers, mask, physicsMaterial }: Body): FamilyPhysics | undefined =>
  key === DEFAULT_BODY.key
    ? undefined
    : { collisionLayers: layersOf(layers), collisionMask: layersOf(mask), physicsMaterial };

/**
 * Names each body that the families have, by its key. The default body is `Collision`, and any other is named after the
 * first family that has it, as in `Collision_ice`.
 */
export function bodyNames(families: readonly (FamilyPhysics & { name: string })[]): Map<string, string> {
  const names = new Map([[DEFAULT_BODY.key, "Collision"]]);
  for (const family of families) {
    const { key } = bodyOf(family);
    if (!names.has(key)) names.set(key, `Collision_${family.name}`);
  }
  return names;
}
