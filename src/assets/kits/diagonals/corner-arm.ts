import { type Mesh, mapVertices, type Triangle } from "../../../geometry/triangle.ts";
import { NORMAL, vertex } from "../../../geometry/vertex.ts";
import { N, S } from "../../../model/mask.ts";
import type { DiagonalKit, MeshOrCollider } from "./diagonal-kit.ts";
import { facedToward } from "./pieces.ts";
import { slice } from "./slice.ts";

const keyOf = ({ corners }: Triangle): string => corners.map((corner) => corner.slice(0, NORMAL)).join();

/**
 * Makes the rails of a fence from its post to the cell's north-west corner. They are the north half of the straight piece,
 * made longer, and without whatever a lone post has too.
 */
export function cornerArm(kit: DiagonalKit, tier: number, part: MeshOrCollider): Mesh {
  const post = new Set(kit.meshFor(0, tier, part).map(keyOf));
  const rails = kit.meshFor(N | S, tier, part).filter((triangle) => !post.has(keyOf(triangle)));
  return mapVertices(slice(rails, [0, 0, 1], 0.5), (row) => {
    const [x, y, z] = row;
    const aside = (x - 0.5) * Math.SQRT1_2;
    return [
      ...vertex([z + aside, y, z - aside], [0, 0, 0]).slice(0, NORMAL),
      ...facedToward(row, [-1, -1]).slice(NORMAL),
    ];
  });
}
