import type { Vec3 } from "../../base/space.ts";
import type { Material } from "../../geometry/material.ts";
import type { Span } from "../../resolve/3d/resolved-chunk.ts";
import { type SurfacePart, SurfaceWriter } from "../surface.ts";
import type { PreparedTiles } from "../tiles/prepared-tiles.ts";
import { Culler } from "./cull.ts";
import { zeroed } from "./int-buffers.ts";
import { PanelMerger } from "./merge.ts";
import { MeshBuilder } from "./mesh-builder.ts";

export interface BuiltSurface {
  group: number;
  member: number;
  material: Material;
  parts: SurfacePart[];
}

/**
 * Turns placed shapes into a mesh, by culling the faces that neighbours hide and merging those that are left. One
 * kernel builds either the visible meshes or the colliders, for any number of chunks.
 */
export class MeshKernel {
  readonly writer: SurfaceWriter;
  private readonly tiles: PreparedTiles;
  private readonly builders: MeshBuilder[] = [];
  private scratch = new Int32Array(0);
  private readonly merger: PanelMerger;

  /** `stitch` keeps merging from adding T-junctions, at the cost of more and thinner triangles. */
  constructor(tiles: PreparedTiles, cellSize: Vec3, stitch: boolean) {
    this.merger = new PanelMerger(tiles, stitch);
    this.tiles = tiles;
    this.writer = new SurfaceWriter(tiles.table, cellSize);
  }

  /**
   * Returns the surfaces that have any triangles. They are valid until the next call, and earlier calls never affect
   * them.
   */
  build(spans: readonly Span[]): BuiltSurface[] {
    const { tiles } = this;
    const built = new Map<number, BuiltSurface>();
    spans.forEach(({ box, tiling }, index) => {
      this.builders[index] ??= new MeshBuilder(tiles.table, tiles.memberCount);
      const builder = this.builders[index];
      builder.start(tiling.indexer);
      this.scratch = zeroed(this.scratch, Culler.scratchFor(tiling.indexer));
      new Culler(tiles, tiling, builder, this.scratch).cull(box);
      this.merger.merge(builder, tiling, box);
      for (const slot of builder.surfaces.taken) {
        const whole = built.get(slot) ?? {
          ...tiles.surfaces[Math.floor(slot / tiles.memberCount)],
          member: slot % tiles.memberCount,
          parts: [],
        };
        const { vertices, indices } = builder.surfaces.take(slot);
        whole.parts.push({ indexer: tiling.indexer, vertices: vertices.view(), indices: indices.view() });
        built.set(slot, whole);
      }
    });
    return [...built.values()];
  }
}
