import { getOrInsert } from "../../base/collections.ts";
import type { Turn } from "../../base/space.ts";
import { isTransparent, type Material } from "../../geometry/material.ts";
import type { Mesh } from "../../geometry/triangle.ts";
import { turnVertex } from "../../geometry/vertex.ts";
import { marksOf } from "../kernel/used-points.ts";
import { asRectangle, type NumberedTriangle } from "./rectangle.ts";
import { CELL_SIDES, type Cover, coverOf, covers, INNER, sideOf, wholeSide } from "./side-cover.ts";
import {
  type BorderVertex,
  batchesOf,
  NEVER_BURIED,
  type Panel,
  type Piece,
  type PreparedTile,
  type SideFacet,
} from "./tile.ts";
import { type Topology, topologyOf } from "./topology.ts";
import { type Corner, carryOf, kindOf, VertexTable } from "./vertex-table.ts";

/** The mesh that a placement shows. */
export interface TileShape {
  /** Shapes of different groups never share a surface. */
  group: number;
  mesh: Mesh;
  /** Faces that close the mesh's solids, but are not drawn. They are turned as the mesh is. */
  seams?: Mesh;
  turn: Turn;
  /** It is copied as it is. None of it is culled or merged, and it hides nothing. */
  isWhole?: boolean;
  /** Its faces are culled, but not merged into larger ones, since a shader needs their vertices. */
  keepsVertices?: boolean;
  /** It hides only the faces of its own family, as it must if light or the eye passes through it. */
  hidesOnlyItself?: boolean;
  /** Only opaque solids hide its transparent faces. Otherwise any solid of its own family does, as in water. */
  keepsInnerFaces?: boolean;
}

/** Tells the kernel what each placement is made of. */
export interface PlacementShapes {
  /** Placements for which it returns the very same object share one prepared tile. */
  shapeOf(placement: number): TileShape;
  /**
   * Families that differ only in tint are members of one group, and share its shapes. This numbers each placement's
   * family within its group, from 0 up. Each member gets surfaces of its own.
   */
  memberOf(placement: number): number;
  /** One more than the highest number that `memberOf` returns. */
  memberCount: number;
}

const bitsOf = (flags: readonly boolean[]): number => flags.reduce((bits, flag, i) => bits | (Number(flag) << i), 0);

const keyOf = (triangles: readonly NumberedTriangle[]): string => triangles.map(({ numbers }) => numbers).join();

/** Prepares each placement's tile the first time that it is met. */
export class PreparedTiles {
  readonly table = new VertexTable();
  readonly surfaces: { group: number; material: Material }[] = [];
  /** What `memberOf` gives for each placement that has been prepared. */
  readonly members: number[] = [];
  readonly memberCount: number;
  readonly panels: Panel[] = [];
  /**
   * For each point's id, its number among the points on panels' borders, which merging may drop. It is -1 for any other
   * point.
   */
  readonly droppable: number[] = [];
  private droppableCount = 0;
  private readonly tiles: (PreparedTile | undefined)[] = [];
  /** For each placement, what `sealsOf` returns, or -1 if it has not been prepared yet. */
  private readonly seals: number[] = [];
  private readonly tileByShape = new Map<TileShape, PreparedTile>();
  private readonly topologies = new Map<Mesh, Topology>();
  private readonly panelByKey = new Map<string, number>();
  private readonly sideFacets = new Map<string, SideFacet>();
  private readonly covers = new Map<string, Cover>();
  private readonly wholeSide = wholeSide();
  private readonly source: PlacementShapes;
  private readonly optimize: boolean;

  constructor(source: PlacementShapes, optimize: boolean) {
    this.source = source;
    this.memberCount = source.memberCount;
    this.optimize = optimize;
  }

  /** Returns a bit for each side that a placement seals, along with the `NEVER_BURIED` flag. */
  sealsOf(placement: number): number {
    if (placement >= this.seals.length || this.seals[placement] < 0) this.add(placement);
    return this.seals[placement];
  }

  tile(placement: number): PreparedTile {
    return this.tiles[placement] ?? this.add(placement);
  }

  private add(placement: number): PreparedTile {
    const shape = this.source.shapeOf(placement);
    const tile = getOrInsert(this.tileByShape, shape, () => this.prepare(shape));
    const { seals, inner, overhangs } = tile;
    while (this.tiles.length <= placement) {
      this.tiles.push(undefined);
      this.members.push(0);
      this.seals.push(-1);
    }
    this.tiles[placement] = tile;
    this.members[placement] = this.source.memberOf(placement);
    this.seals[placement] = seals | (overhangs || inner.batches.length + inner.panels.length > 0 ? NEVER_BURIED : 0);
    return tile;
  }

  private prepare(shape: TileShape): PreparedTile {
    const topology = getOrInsert(this.topologies, shape.mesh, () => topologyOf(shape.mesh, shape.seams));
    const triangles = this.turned(topology, shape);
    const optimize = this.optimize && !shape.isWhole;
    const merge = optimize && !shape.keepsVertices;
    // The facets are sorted by side, with the inner ones last. Without optimising, all count as inner, so nothing is
    // culled.
    const facets = [...CELL_SIDES, INNER].map((): number[][] => []);
    for (const facet of topology.facets) facets[optimize ? sideOf(triangles[facet[0]]) : INNER].push(facet);
    const pick = (indices: number[]): NumberedTriangle[] => indices.map((index) => triangles[index]);
    const coversOf = (isSolid: (triangle: number) => boolean): Cover[] =>
      CELL_SIDES.map((side) => this.coverOf(pick(facets[side].flat().filter(isSolid)), side));

    const sides = CELL_SIDES.map((side) => facets[side].map((facet) => this.sideFacetOf(pick(facet), side, merge)));
    const opaque = coversOf(topology.inOpaqueSolid);
    return {
      id: this.tileByShape.size + 1,
      group: shape.group,
      inner: this.pieceOf(facets[INNER].map(pick), merge),
      sides,
      shown: new Map(),
      opaque,
      anySolid: shape.keepsInnerFaces ? opaque : coversOf(topology.inSolid),
      hidesOthers: !shape.hidesOnlyItself,
      seals: shape.hidesOnlyItself ? 0 : bitsOf(opaque.map((cover) => covers(cover, this.wholeSide))),
      overhangs: sides.flat().some(({ patch }) => !covers(this.wholeSide, patch)),
    };
  }

  /** Most side facets occur in many tiles. Sharing one object among them also shares its cached `coveredBy` results. */
  private sideFacetOf(facet: NumberedTriangle[], side: number, merge: boolean): SideFacet {
    return getOrInsert(this.sideFacets, keyOf(facet), () => ({
      piece: this.pieceOf([facet], merge),
      patch: this.coverOf(facet, side),
      transparent: isTransparent(facet[0].material),
    }));
  }

  private coverOf(triangles: NumberedTriangle[], side: number): Cover {
    return getOrInsert(this.covers, keyOf(triangles), () => coverOf(triangles, side));
  }

  private turned({ vertices, triangles }: Topology, { group, turn }: TileShape): NumberedTriangle[] {
    const turned = vertices.map(({ vertex }) => turnVertex(vertex, turn));
    const surfaces = vertices.map(({ material }) => this.surfaceOf(group, material));
    const numbers = turned.map((vertex, index) => this.table.cornerOf(vertex, surfaces[index]));
    while (this.droppable.length < this.table.pointOf.length) this.droppable.push(-1);
    return triangles.map(([a, b, c]) => ({
      material: vertices[a].material,
      corners: [turned[a], turned[b], turned[c]],
      surface: surfaces[a],
      numbers: [numbers[a], numbers[b], numbers[c]],
    }));
  }

  private pieceOf(facets: readonly NumberedTriangle[][], merge: boolean): Piece {
    const panels: number[] = [];
    const unmerged: NumberedTriangle[] = [];
    for (const facet of facets) {
      const panel = merge ? this.panelOf(facet) : undefined;
      if (panel !== undefined) panels.push(panel);
      else for (const triangle of facet) unmerged.push(triangle);
    }
    return { panels, batches: batchesOf(unmerged, this.table) };
  }

  private panelOf(facet: readonly NumberedTriangle[]): number | undefined {
    const rectangle = asRectangle(facet);
    if (!rectangle) return undefined;
    const { u, v, sides, clockwise } = rectangle;
    return getOrInsert(this.panelByKey, `${sides.join(";")} ${clockwise}`, () => {
      const borderVertices = sides.map((side) => side.map((corner, i) => this.borderVertexAt(corner, i / side.length)));
      return this.panels.push({ u, v, sides: borderVertices, clockwise, surface: facet[0].surface }) - 1;
    });
  }

  private borderVertexAt(corner: Corner, share: number): BorderVertex {
    const kind = kindOf(corner);
    const id = this.table.pointOf[kind];
    if (this.droppable[id] < 0) this.droppable[id] = this.droppableCount++;
    const point = this.droppable[id];
    return { kind, carry: carryOf(corner), point, marks: marksOf(point, this.table.vertices[kind]), fraction: share };
  }

  private surfaceOf(group: number, material: Material): number {
    const known = this.surfaces.findIndex((surface) => surface.group === group && surface.material === material);
    return known >= 0 ? known : this.surfaces.push({ group, material }) - 1;
  }
}
