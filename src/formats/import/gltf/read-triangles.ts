import type { Primitive } from "@gltf-transform/core";
import { unit, WHITE } from "../../../geometry/color.ts";
import type { Mesh, Triangle } from "../../../geometry/triangle.ts";
import { areaVector, normalize } from "../../../geometry/vector.ts";
import { vertex } from "../../../geometry/vertex.ts";
import { cornersIn } from "./primitives.ts";
import type { GltfMaterials } from "./read-materials.ts";

export function trianglesOf(primitive: Primitive, materials: GltfMaterials): Mesh {
  const corners = cornersIn(primitive);
  const { material, transformUv } = materials.of(primitive.getMaterial());
  const read = (semantic: string, index: number): number[] | undefined =>
    primitive.getAttribute(semantic)?.getElement(index, []);
  const triangles: Triangle[] = [];
  for (let at = 0; at < corners.length; at += 3) {
    const ids = corners.slice(at, at + 3);
    const points = ids.map((id) => read("POSITION", id) as number[]);
    const [a, b, c] = ids.map((id, corner) => {
      const [red, green, blue, alpha = 1] = read("COLOR_0", id)?.map(unit) ?? WHITE;
      const uvs = [0, 1, 2, 3].flatMap((map) => transformUv(map, read(`TEXCOORD_${map}`, id)) ?? []);
      const normal = read("NORMAL", id) ?? normalize(areaVector(points[0], points[1], points[2]));
      return vertex(
        points[corner],
        normal,
        [red, green, blue, alpha],
        read("TANGENT", id),
        uvs.length > 0 ? uvs : undefined,
      );
    });
    triangles.push({ material, corners: [a, b, c] });
  }
  return triangles;
}
