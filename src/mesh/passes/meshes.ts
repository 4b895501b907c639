import { getOrInsert } from "../../base/collections.ts";
import { MeshKernel } from "../kernel/kernel.ts";
import { atlasMeshNames, shareAtlases } from "../share-atlases.ts";
import type { FamilyMesh } from "../surface.ts";
import { PreparedTiles } from "../tiles/prepared-tiles.ts";
import { startCopies } from "./copies.ts";
import type { Pass } from "./pass.ts";

/** Makes the visible meshes: one for each family that has anything to show, in the order of the families. */
export const meshesPass: Pass<FamilyMesh[]> = {
  // A neighbour may cover a cell's side.
  reach: 1,
  start(context) {
    const { families, looks, cellSize, optimize, shareAtlases: isSharing } = context;
    const copiesIn = startCopies(context);
    const kernel = new MeshKernel(new PreparedTiles(looks, optimize), cellSize, true);
    const atlasNames = atlasMeshNames(families);
    const ownShadows = families.flatMap(({ name, shadows }) => (shadows ? name : []));
    return (chunk) => {
      const byFamily = copiesIn(chunk);
      for (const built of kernel.build(chunk.spans)) {
        const { family, material } = looks.lookOf(built);
        getOrInsert(byFamily, family, () => []).push(kernel.writer.surface(built.parts, material));
      }
      const meshes = families.flatMap((family) => {
        const surfaces = byFamily.get(family);
        return surfaces ? { family: family.name, surfaces } : [];
      });
      return isSharing ? shareAtlases(meshes, atlasNames, ownShadows) : meshes;
    };
  },
};
