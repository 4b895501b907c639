import type { Viewer } from "../../assets/kits/family-material.ts";
import { isProp, type PlacedModel } from "../../resolve/models/placed-model.ts";
import { joinByBody } from "../passes/collider.ts";
import type { PassName, Products } from "../passes/passes.ts";
import { batchedColliders, batchedMeshes, instancesOf } from "./batch.ts";

export interface ModelOptions {
  /** Leave the moving parts out of the meshes, since the caller gives them nodes of their own. */
  partsApart?: boolean;
  /** Leave the props out of the meshes, since the caller draws them. They are still in the colliders. */
  propsApart?: boolean;
  viewer?: Viewer;
}

type AddModels<Product> = (product: Product, models: readonly PlacedModel[], options: ModelOptions) => Product;

/** What a chunk's props and rooms add to the products of its cells. */
export const MODEL_PASSES: { [Name in PassName]?: AddModels<Products[Name]> } = {
  meshes: (meshes, models, { partsApart = false, propsApart, viewer = "other" }) => [
    ...meshes,
    ...batchedMeshes(propsApart ? models.filter((placed) => !isProp(placed)) : models, partsApart, viewer),
  ],
  instances: (instances, models, { viewer = "other" }) => [...instances, ...instancesOf(models, viewer)],
  colliders: (colliders, models) => joinByBody([...colliders, ...batchedColliders(models)]),
};
