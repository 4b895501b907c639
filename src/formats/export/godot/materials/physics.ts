import { type Body, DEFAULT_BODY } from "../../../../assets/kits/family-body.ts";
import type { AssetReferences } from "../asset-references.ts";
import { type NodeProperties, real, type SceneText } from "../text.ts";

/** Returns the collision layers and mask of a body, an area or a GridMap, where they are not Godot's defaults. */
export function layerProperties({ layers, mask }: Body): NodeProperties {
  return {
    collision_layer: layers === DEFAULT_BODY.layers ? undefined : String(layers),
    collision_mask: mask === DEFAULT_BODY.mask ? undefined : String(mask),
  };
}

/** Returns the value by which a scene refers to a body's physics material, if it has one. */
export function physicsMaterialValue(
  { physicsMaterial }: Body,
  scene: SceneText,
  links: AssetReferences,
): string | undefined {
  if (physicsMaterial === undefined) return undefined;
  if (typeof physicsMaterial === "string") return links.link(scene, "PhysicsMaterial", physicsMaterial);
  const { friction, rough, bounce, absorbent } = physicsMaterial;
  return scene.sharedInternal("PhysicsMaterial", {
    friction: friction === undefined ? undefined : real(friction),
    rough: rough ? "true" : undefined,
    bounce: bounce === undefined ? undefined : real(bounce),
    absorbent: absorbent ? "true" : undefined,
  });
}
