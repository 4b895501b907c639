import type { LoadedFamily } from "../../assets/kits/families.ts";
import type { Viewer } from "../../assets/kits/family-material.ts";
import type { Vec3 } from "../../base/space.ts";
import type { Placements, ResolvedChunk } from "../../resolve/3d/resolved-chunk.ts";
import type { FamilyLooks } from "../family-looks.ts";

/** What stays the same for all the chunks that a pass is run on. */
export interface PassContext {
  families: readonly LoadedFamily[];
  placements: Placements;
  looks: FamilyLooks;
  cellSize: Vec3;
  /** When this is false, every cell's whole shape is copied into the meshes. Colliders are merged either way. */
  optimize: boolean;
  /** Whether the families that draw from one atlas share a mesh. */
  shareAtlases: boolean;
  viewer: Viewer;
}

/** Makes one product, such as the collider, from each chunk. Passes are listed in `passes.ts`. */
export interface Pass<Product> {
  /** How many cells away a shape can be and still change what a cell adds to the product. */
  reach: number;
  /** Returns the function that is run on each chunk. It may keep what it learns about shapes between chunks. */
  start(context: PassContext): (chunk: ResolvedChunk) => Product;
}
