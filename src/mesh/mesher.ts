import { BAY_REACH } from "../assets/built-in/meadow/bridge-fitter.ts";
import { COLLIDER } from "../assets/kits/colliders.ts";
import type { LoadedFamily } from "../assets/kits/families.ts";
import { applyTexture } from "../assets/kits/family-texture.ts";
import { getOrInsert } from "../base/collections.ts";
import { type Box, BoxIndexer, contains, growBox, type Vec3 } from "../base/space.ts";
import { multiplyColors, WHITE } from "../geometry/color.ts";
import type { Material } from "../geometry/material.ts";
import { boundsOf, type Mesh, turnMesh } from "../geometry/triangle.ts";
import { vertex } from "../geometry/vertex.ts";
import { type Chunk, spansOf } from "../model/chunks.ts";
import type { Layer } from "../model/layer.ts";
import { Autotiler, type Placement } from "../resolve/3d/autotiler.ts";
import type { MissingShape } from "../resolve/3d/missing-shapes.ts";
import { MeshKernel, type Span } from "./kernel/kernel.ts";
import { type AreaPart, areasOf } from "./passes/areas.ts";
import { slopeFeet } from "./passes/slope-feet.ts";
import type { Geometry, Surface } from "./surface.ts";
import { PreparedTiles, type TileShape } from "./tiles/prepared-tiles.ts";

/** How many cells away an edit can change a mesh: one for its neighbours' shapes, and one for what those cover. */
const EDIT_REACH = 2;
const SEARCHED_WIDTH = 64;

export interface MesherOptions {
  cellSize: Vec3;
  /** False copies every cell's whole shape. Colliders are merged either way. */
  optimize: boolean;
}

/** One family's part of a chunk, with one surface a material. */
export interface FamilyMesh {
  family: string;
  surfaces: Surface[];
}

export interface FamilyArea {
  family: string;
  boxes: Box[];
}

/** Names a material to any mesher of the same families, in any thread: a placement, and a triangle of it. */
export type MaterialAddress = readonly [placement: number, triangle: number];

/** A chunk whose shapes are chosen, from which meshes and collision can each be made. */
export interface ResolvedChunk {
  spans: Span[];
  gaps: MissingShape[];
}

/** Makes chunks' meshes and collision. What it learns about shapes is kept, so keep one for as long as the families stay. */
export class Mesher {
  readonly autotiler: Autotiler<LoadedFamily>;
  private readonly cellSize: Vec3;
  private readonly looks: MeshKernel;
  private readonly colliders: MeshKernel;
  private readonly areaParts: (AreaPart | undefined)[];
  private readonly lookOf: (placement: number) => TileShape;
  private readonly addresses = new Map<Material, MaterialAddress>();
  private readonly addressed = new Map<string, Material>();
  private spans: Span[] = [];
  private readonly tinted = new Map<LoadedFamily, Map<Material, Material>>();

  constructor(families: readonly LoadedFamily[], { cellSize, optimize }: MesherOptions) {
    this.autotiler = new Autotiler(families);
    this.cellSize = cellSize;
    const { placements } = this.autotiler;
    const placed = (id: number) => placements[id] as Placement<LoadedFamily>;
    const lookOf = (id: number): TileShape => {
      const { family, shape, turn } = placed(id);
      if (!family.texture) return { family: families.indexOf(family), mesh: shape.mesh(), turn };
      const mesh = applyTexture(turnMesh(shape.mesh(), turn), family.texture, family.tint, cellSize);
      return { family: families.indexOf(family), mesh, turn: 0 };
    };
    const solidOf = sharing(
      (id): TileShape => ({
        family: 0,
        turn: 0,
        mesh: placed(id).family.collision === "solid" ? colliderOf(placed(id)) : [],
      }),
    );
    const areaOf = sharing(
      (id): AreaPart => ({ family: families.indexOf(placed(id).family), ...boundsOf(colliderOf(placed(id))) }),
    );
    this.lookOf = lookOf;
    this.looks = new MeshKernel(
      new PreparedTiles(placements.length, (id) => this.noting(id), optimize),
      cellSize,
      true,
    );
    // A T-junction is nothing to a physics engine, but a capsule snags on the slivers that mend one.
    this.colliders = new MeshKernel(new PreparedTiles(placements.length, solidOf, true), cellSize, false);
    this.areaParts = placements.map((placement, id) =>
      placement?.family.collision === "area" ? areaOf(id) : undefined,
    );
  }

  /**
   * The result is good until the next call.
   * Cells at `ceiling` and above are left out, but those below keep the shapes that they have with them.
   */
  resolve(layers: readonly Layer[], chunk: Chunk, seed: number, ceiling = Infinity): ResolvedChunk {
    const below = ({ min, max }: Box): Box => ({ min, max: [max[0], Math.min(max[1], ceiling), max[2]] });
    const spans = spansOf(layers, chunk)
      .filter(({ min }) => min[1] < ceiling)
      .map((whole, index) => ({
        box: below(whole),
        tiling: this.autotiler.resolve(layers, below(growBox(whole, 1)), seed, this.spans[index]?.tiling),
      }));
    this.spans = spans;
    const gaps = spans.flatMap(({ box, tiling }) => tiling.gaps.filter(({ at }) => contains(box, at)));
    return { spans, gaps };
  }

  /** The cells whose meshes may have changed with an edit that has been made. Along a bridge that is further. */
  reachOf(layers: readonly Layer[], edit: Box): Box {
    const near = growBox(edit, EDIT_REACH);
    const decks = this.autotiler.families.flatMap(({ name, kit }) => (kit.hasBays ? name : []));
    const hasDeck = (layer: Layer): boolean => {
      const isDeck = layer.palette.map((cell) => cell !== undefined && decks.includes(cell.family));
      return isDeck.includes(true) && layer.read(new BoxIndexer(near)).some((code) => isDeck[code]);
    };
    // To search a wide edit would cost more than the margin adds to it.
    const isWide = near.max.some((end, axis) => end - near.min[axis] > SEARCHED_WIDTH);
    return isWide || layers.some(hasDeck) ? growBox(edit, BAY_REACH + 1) : near;
  }

  /** In the families' order. A family with nothing to show has no mesh. */
  meshes({ spans }: ResolvedChunk): FamilyMesh[] {
    const drafts = this.looks.draft(spans);
    return this.autotiler.families.flatMap((family, index) => {
      const surfaces = drafts
        .filter((draft) => draft.family === index)
        .map(({ parts, material }) => this.looks.writer.surface(parts, this.tint(family, material)));
      return surfaces.length > 0 ? [{ family: family.name, surfaces }] : [];
    });
  }

  /** All solid families as one shape. */
  collider({ spans }: ResolvedChunk): Geometry | undefined {
    const [draft] = this.colliders.draft(spans);
    return draft && this.colliders.writer.geometry(draft.parts);
  }

  areas({ spans }: ResolvedChunk): FamilyArea[] {
    if (!this.areaParts.some(Boolean)) return [];
    return [...areasOf(spans, this.areaParts, this.cellSize)]
      .sort(([a], [b]) => a - b)
      .map(([family, boxes]) => ({ family: this.autotiler.families[family].name, boxes }));
  }

  slopeFeet({ spans }: ResolvedChunk): Vec3[] {
    return slopeFeet(spans, this.autotiler.placements);
  }

  addressOf(material: Material): MaterialAddress {
    return this.addresses.get(material) as MaterialAddress;
  }

  materialAt(address: MaterialAddress): Material {
    return getOrInsert(this.addressed, String(address), () => {
      const { family, mesh } = this.lookOf(address[0]);
      return this.tint(this.autotiler.families[family], mesh[address[1]].material);
    });
  }

  /** A placement's look, with the addresses of its materials noted. */
  private noting(placement: number): TileShape {
    const model = this.lookOf(placement);
    model.mesh.forEach(({ material }, triangle) => {
      if (material === model.mesh[triangle - 1]?.material) return;
      getOrInsert(
        this.addresses,
        this.tint(this.autotiler.families[model.family], material),
        () => [placement, triangle] as const,
      );
    });
    return model;
  }

  private tint(family: LoadedFamily, material: Material): Material {
    if (family.tint === WHITE || material.atlas) return material;
    const known = getOrInsert(this.tinted, family, () => new Map<Material, Material>());
    const color = multiplyColors(material.color, family.tint);
    return getOrInsert(known, material, () => ({ ...material, name: `${material.name} ${family.name}`, color }));
  }
}

/** Bare positions, so that no colour or normal keeps faces from merging. */
function colliderOf({ shape, turn }: Placement<LoadedFamily>): Mesh {
  return turnMesh(shape.collider?.() ?? shape.mesh(), turn).map(({ corners: [a, b, c] }) => ({
    material: COLLIDER,
    corners: [vertex(a, [0, 1, 0]), vertex(b, [0, 1, 0]), vertex(c, [0, 1, 0])],
  }));
}

/** Makes results that are alike the very same object. Most placements collide as the same plain block. */
function sharing<T>(make: (id: number) => T): (id: number) => T {
  const made = new Map<string, T>();
  return (id) => {
    const result = make(id);
    return getOrInsert(made, JSON.stringify(result), () => result);
  };
}
