import { getOrInsert } from "../../../base/collections.ts";
import type { Material } from "../../../geometry/material.ts";
import type { Mesh } from "../../../geometry/triangle.ts";
import type { TileModel } from "../tile-model.ts";

/**
 * Merges identical materials. Each file in a folder brings its own copy of a material, and each copy would cost a draw
 * call.
 */
export function sharingMaterials(models: readonly TileModel[]): TileModel[] {
  const images: Uint8Array[] = [];
  const imageIndex = (bytes: Uint8Array): number => {
    const known = images.findIndex(
      (other) => other.length === bytes.length && other.every((byte, i) => byte === bytes[i]),
    );
    return known >= 0 ? known : images.push(bytes) - 1;
  };
  const [byLook, shared] = [new Map<string, Material>(), new Map<Material, Material>()];
  const look = (material: Material): string =>
    JSON.stringify({
      ...material,
      textures: Object.entries(material.textures ?? {}).map(([slot, texture]) => [
        slot,
        { ...texture, file: undefined, bytes: imageIndex(texture.bytes) },
      ]),
    });
  const share = (mesh: Mesh): Mesh =>
    mesh.map(({ material, corners }) => ({
      material: getOrInsert(shared, material, () => getOrInsert(byLook, look(material), () => material)),
      corners,
    }));
  return models.map((model) => ({
    ...model,
    mesh: share(model.mesh),
    ...(model.own && { own: { ...model.own, mesh: share(model.own.mesh) } }),
  }));
}
