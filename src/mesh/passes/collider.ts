import { COLLIDER } from "../../assets/kits/colliders.ts";
import type { LoadedFamily } from "../../assets/kits/families.ts";
import { type Body, bodyOf } from "../../assets/kits/family-body.ts";
import type { Shape } from "../../assets/kits/kit.ts";
import { scaling } from "../../assets/kits/tile-model.ts";
import { getOrInsert } from "../../base/collections.ts";
import type { Vec3 } from "../../base/space.ts";
import type { Mesh } from "../../geometry/triangle.ts";
import { turnMesh } from "../../geometry/triangle.ts";
import { vertex } from "../../geometry/vertex.ts";
import { baseOf, type Placement } from "../../resolve/3d/autotiler.ts";
import { forEachCell, type Placements, type ResolvedChunk } from "../../resolve/3d/resolved-chunk.ts";
import { MeshKernel } from "../kernel/kernel.ts";
import { transformGeometry } from "../models/transform.ts";
import { joinGeometry } from "../regroup.ts";
import type { Geometry } from "../surface.ts";
import type { TileShape } from "../tiles/prepared-tiles.ts";
import { PreparedTiles } from "../tiles/prepared-tiles.ts";
import { surfacesOfMesh } from "../whole-mesh.ts";
import type { Pass } from "./pass.ts";

/** All that collides as one body in a chunk. */
export interface Collider extends Geometry {
  body: Body;
}

const NOTHING: TileShape = { group: 0, turn: 0, mesh: [] };

/** Makes a collider for each body that the chunk's solid families have, in the order of the families. */
export const collidersPass: Pass<Collider[]> = {
  reach: 1,
  start({ families, placements, cellSize }) {
    const solid = families.filter(({ collision }) => collision === "solid");
    const bodies = [...new Map(solid.map(bodyOf).map((body) => [body.key, body])).values()];
    const indices = new Map(solid.map((family) => [family, bodies.findIndex(({ key }) => key === bodyOf(family).key)]));
    const memberOf = (id: number): number => indices.get((placements[id] as Placement<LoadedFamily>).family) ?? 0;
    // A face may be hidden only by a cell on the same layers, since what passes through that cell must still meet it.
    const kernels = [...new Set(bodies.map(({ layers }) => layers))].map((layers) => {
      const taken = new Set(solid.filter((family) => !family.scatter && bodyOf(family).layers === layers));
      const tiles = new PreparedTiles(
        { shapeOf: colliderShapes(placements, taken), memberOf, memberCount: bodies.length },
        true,
      );
      // A T-junction does a physics engine no harm, but a capsule snags on the slivers that stitching adds.
      return new MeshKernel(tiles, cellSize, false);
    });
    const scatteredIn = scatteredColliders(placements, cellSize, (id) => bodies[memberOf(id)]);
    return (chunk) => {
      const merged = kernels.flatMap((kernel) =>
        kernel
          .build(chunk.spans)
          .map(({ member, parts }) => ({ ...kernel.writer.geometry(parts), body: bodies[member] })),
      );
      return joinByBody([...merged, ...scatteredIn(chunk)]).sort(
        (a, b) => bodies.indexOf(a.body) - bodies.indexOf(b.body),
      );
    };
  },
};

/** Gives each cell of a scattered family its own collider, which is turned, scaled and moved as its model is. */
function scatteredColliders(
  placements: Placements,
  cellSize: Vec3,
  bodyAt: (placement: number) => Body,
): (chunk: ResolvedChunk) => Collider[] {
  const collides = placements.map((each) => each?.family.collision === "solid" && each.family.scatter !== undefined);
  if (!collides.includes(true)) return () => [];
  const inCell = new Map<number, Geometry>();
  return (chunk) => {
    const found: Collider[] = [];
    forEachCell(chunk, (tiling, layer, cell) => {
      const id = baseOf(placements, tiling.placements[layer][cell]);
      if (!collides[id]) return;
      const geometry = getOrInsert(inCell, id, () => {
        const inCells = joinGeometry(surfacesOfMesh(colliderMesh(placements[id] as Placement<LoadedFamily>)));
        return transformGeometry(inCells, scaling(cellSize, [0, 0, 0]));
      });
      if (geometry.indices.length > 0)
        found.push({ ...transformGeometry(geometry, chunk.placeCell(tiling, layer, cell)), body: bodyAt(id) });
    });
    return found;
  };
}

/** Gives the kernel the colliders of some families, and nothing for the others. */
function colliderShapes(placements: Placements, families: ReadonlySet<LoadedFamily>): (id: number) => TileShape {
  const byShape = new Map<Shape | Shape["collider"], TileShape[]>();
  // Most shapes collide as the same plain block, and equal meshes then share one prepared tile.
  const byMesh = new Map<string, TileShape>();
  return (id) => {
    const placement = placements[id] as Placement<LoadedFamily>;
    if (!families.has(placement.family)) return NOTHING;
    const { shape } = placement;
    const turns = getOrInsert(byShape, (!shape.colliderSeams && shape.collider) || shape, () => []);
    if (!turns[placement.turn]) {
      const mesh = colliderMesh(placement);
      const seams = turnMesh(shape.colliderSeams?.() ?? [], placement.turn);
      turns[placement.turn] = getOrInsert(byMesh, JSON.stringify(mesh), () => ({ group: 0, turn: 0, mesh, seams }));
    }
    return turns[placement.turn];
  };
}

/** Joins the colliders that have equal bodies, in the order in which the bodies first appear. */
export function joinByBody(colliders: readonly Collider[]): Collider[] {
  const groups = new Map<string, Collider[]>();
  for (const collider of colliders) getOrInsert(groups, collider.body.key, () => []).push(collider);
  return [...groups.values()].map((group) => ({ ...joinGeometry(group), body: group[0].body }));
}

/** Returns all of a chunk's colliders as one mesh, for what has no collision layers. */
export const wholeCollider = (colliders: readonly Collider[] = []): Geometry | undefined =>
  colliders.length > 0 ? joinGeometry(colliders) : undefined;

/** Returns a placement's collider with positions only, so that no colour or normal keeps its faces from merging. */
export function colliderMesh({ shape, turn }: Placement<LoadedFamily>): Mesh {
  return turnMesh(shape.collider?.() ?? shape.mesh(), turn).map(({ corners: [a, b, c] }) => ({
    material: COLLIDER,
    corners: [vertex(a, [0, 1, 0]), vertex(b, [0, 1, 0]), vertex(c, [0, 1, 0])],
  }));
}
