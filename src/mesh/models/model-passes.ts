import type { Viewer } from "../../assets/kits/family-material.ts";
import { isProp, type PlacedModel } from "../../resolve/models/placed-model.ts";
import { joinByBody } from "../passes/collider.ts";
import type { PassName, Products } from "../passes/passes.ts";
import { batchedColliders, batchedMeshes, instancesOf } from "./batch.ts";
import { instancedAmong } from "./instancing.ts";

export interface ModelOptions {
  /** Leave the moving parts out of the meshes, since the caller gives them nodes of their own. */
  partsApart?: boolean;
  /** Leave the props out of the meshes, since the caller draws them. They are still in the colliders. */
  propsApart?: boolean;
  viewer?: Viewer;
  hasLightmap?: boolean;
}

type AddModels<Product> = (product: Product, models: readonly PlacedModel[], options: ModelOptions) => Product;

/** What a chunk's props and rooms add to the products of its cells. */
export const MODEL_PASSES: { [Name in PassName]?: AddModels<Products[Name]> } = {
  meshes(meshes, models, { partsApart = false, propsApart, viewer = "other", hasLightmap = false }) {
    const instanced = instancedAmong(models, viewer, hasLightmap);
    const batched = models.filter((placed) => !instanced.has(placed) && !(propsApart && isProp(placed)));
    return [...meshes, ...batchedMeshes(batched, partsApart, viewer)];
  },
  instances: (instances, models, { viewer = "other", hasLightmap = false }) => [
    ...instances,
    ...instancesOf([...instancedAmong(models, viewer, hasLightmap)]),
  ],
  colliders: (colliders, models) => joinByBody([...colliders, ...batchedColliders(models)]),
};
