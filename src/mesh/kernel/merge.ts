import type { Box } from "../../base/space.ts";
import type { Tiling } from "../../resolve/3d/autotiler.ts";
import type { PreparedTiles } from "../tiles/prepared-tiles.ts";
import type { BorderVertex, Panel } from "../tiles/tile.ts";
import type { MeshBuilder } from "./mesh-builder.ts";
import { RectangleBorder } from "./rectangle-border.ts";
import { RectangleFinder } from "./rectangle-finder.ts";
import { UsedPoints } from "./used-points.ts";

/**
 * The rectangles that cover one panel's cells. `along` and `across` are the index strides of their length and width.
 */
interface Rectangles {
  panel: Panel;
  member: number;
  along: number;
  across: number;
  found: number[];
}

/**
 * Joins equal panels into large rectangles without adding T-junctions. A rectangle keeps each vertex of its border that
 * is among the {@link UsedPoints}.
 */
export class PanelMerger {
  private readonly tiles: PreparedTiles;
  private readonly finder = new RectangleFinder();
  private readonly stitch: boolean;
  private readonly used = new UsedPoints();
  private readonly border = new RectangleBorder();

  /** Without `stitch`, each rectangle is just two triangles, even where another triangle's corner lies on its edge. */
  constructor(tiles: PreparedTiles, stitch: boolean) {
    this.tiles = tiles;
    this.stitch = stitch;
  }

  merge(builder: MeshBuilder, tiling: Tiling, box: Box): void {
    const finder = this.finder.prepareFor(builder.indexer);
    const { panels, memberCount } = this.tiles;
    const rectangles = builder.panelCells.taken.map((slot) => {
      const panel = panels[Math.floor(slot / memberCount)];
      const along = builder.indexer.strides[panel.u];
      const across = panel.v < 0 ? 0 : builder.indexer.strides[panel.v];
      return {
        panel,
        member: slot % memberCount,
        along,
        across,
        found: finder.cover(builder.panelCells.take(slot), along, across),
      };
    });
    if (this.stitch) {
      this.used.start(tiling, box, builder.carries);
      for (const id of builder.surfaces.taken) this.useVertices(builder.surfaces.take(id).vertices.view());
      for (const set of rectangles) this.useCorners(set, builder.carries);
    }
    for (const set of rectangles) this.write(set, builder);
  }

  private useVertices(vertices: Int32Array): void {
    const { droppable, table } = this.tiles;
    const { pointOf } = table;
    for (let i = 0; i < vertices.length; i += 2) {
      const point = droppable[pointOf[vertices[i + 1]]];
      if (point >= 0) this.used.add(vertices[i], point);
    }
  }

  private useCorners({ panel, along, across, found }: Rectangles, carries: Int32Array): void {
    for (let side = 0; side < 4; side++) {
      const { carry, point } = panel.sides[side][0];
      const toEnd = side === 1 || side === 2 ? along : 0;
      const toSide = side >= 2 ? across : 0;
      const start = carries[carry] - toEnd - toSide;
      for (let i = 0; i < found.length; i += 3)
        this.used.add(start + found[i] + found[i + 1] * toEnd + found[i + 2] * toSide, point);
    }
  }

  private write({ panel, member, along, across, found }: Rectangles, builder: MeshBuilder): void {
    const { sides, clockwise } = panel;
    const { carries } = builder;
    const { border } = this;
    const surface = builder.surfaces.take(panel.surface * this.tiles.memberCount + member);
    const verticesPerPanel = sides.reduce((sum, { length }) => sum + length, 0);
    for (let i = 0; i < found.length; i += 3) {
      const first = found[i];
      const length = found[i + 1];
      const width = found[i + 2];
      const toEnd = (length - 1) * along;
      const toSide = (width - 1) * across;
      border.start(verticesPerPanel * (length + width));
      this.addSideVertices(sides[0], carries, first, along, length, 0, 1);
      this.addSideVertices(sides[1], carries, first + toEnd, across, width, length, 1);
      const halfway = border.count;
      this.addSideVertices(sides[2], carries, first + toEnd + toSide, -along, length, length + width, -1);
      this.addSideVertices(sides[3], carries, first + toSide, -across | 0, width, width, -1);
      builder.addVertices(surface, border, member);
      border.triangulate(surface.indices, halfway, clockwise);
    }
  }

  /** Adds the vertices that one side of a rectangle needs to the border. The side is `cells` cells long. */
  private addSideVertices(
    side: readonly BorderVertex[],
    carries: Int32Array,
    from: number,
    stride: number,
    cells: number,
    startDistance: number,
    direction: number,
  ): void {
    this.border.add(from + carries[side[0].carry], side[0].kind, startDistance);
    if (!this.stitch) return;
    for (let step = 0, cell = from; step < cells; step++, cell += stride) {
      for (let i = step === 0 ? 1 : 0; i < side.length; i++) {
        const { carry, point, marks, kind, fraction } = side[i];
        const owner = cell + carries[carry];
        if (this.used.has(owner, point, marks))
          this.border.add(owner, kind, startDistance + direction * (step + fraction));
      }
    }
  }
}
