import type { Box, Vec3 } from "../../base/space.ts";
import type { Material } from "../../geometry/material.ts";
import type { Tiling } from "../../resolve/3d/autotiler.ts";
import { type SurfacePart, SurfaceWriter } from "../surface.ts";
import type { PreparedTiles } from "../tiles/prepared-tiles.ts";
import { Culler } from "./cull.ts";
import { zeroed } from "./int-buffers.ts";
import { PanelMerger } from "./merge.ts";
import { MeshBuilder } from "./mesh-builder.ts";

/** Part of a chunk, with shapes resolved for it and for one cell all around. */
export interface Span {
  box: Box;
  tiling: Tiling;
}

export interface BuiltSurface {
  family: number;
  material: Material;
  parts: SurfacePart[];
}

/** Culls and merges one kind of mesh, looks or colliders, for any number of chunks. */
export class MeshKernel {
  readonly writer: SurfaceWriter;
  private readonly tiles: PreparedTiles;
  private readonly drafts: MeshBuilder[] = [];
  private scratch = new Int32Array(0);
  private readonly merger: PanelMerger;

  /** `stitch` keeps merging from adding T-junctions, at the cost of more and thinner triangles. */
  constructor(tiles: PreparedTiles, cellSize: Vec3, stitch: boolean) {
    this.merger = new PanelMerger(tiles, stitch);
    this.tiles = tiles;
    this.writer = new SurfaceWriter(tiles.table, cellSize);
  }

  /** The surfaces that have any triangle, good until the next call. Nothing in them depends on earlier calls. */
  draft(spans: readonly Span[]): BuiltSurface[] {
    const { tiles } = this;
    const drafted = new Map<number, BuiltSurface>();
    spans.forEach(({ box, tiling }, index) => {
      this.drafts[index] ??= new MeshBuilder(tiles.table);
      const draft = this.drafts[index];
      draft.start(tiling.frame);
      this.scratch = zeroed(this.scratch, Culler.scratchFor(tiling.frame));
      new Culler(tiles, tiling, draft, this.scratch).cull(box);
      this.merger.merge(draft, tiling, box);
      for (const id of draft.surfaces.taken) {
        const whole = drafted.get(id) ?? { ...tiles.surfaces[id], parts: [] };
        const { vertices, indices } = draft.surfaces.take(id);
        whole.parts.push({ frame: tiling.frame, vertices: vertices.view(), indices: indices.view() });
        drafted.set(id, whole);
      }
    });
    return [...drafted.values()];
  }
}
