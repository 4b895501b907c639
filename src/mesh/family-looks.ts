import type { LoadedFamily } from "../assets/kits/families.ts";
import {
  asGhost,
  type Drawing,
  drawingOf,
  familyMaterial,
  familyMesh,
  type Viewer,
} from "../assets/kits/family-material.ts";
import type { LoadedTexture } from "../assets/kits/family-texture.ts";
import { materialNeedingModel } from "../assets/kits/game-materials.ts";
import type { Kit, Shape } from "../assets/kits/kit.ts";
import { getOrInsert } from "../base/collections.ts";
import type { Turn, Vec3 } from "../base/space.ts";
import { type AtlasLook, atlasLookOf, atlasMaterial, type Material } from "../geometry/material.ts";
import { turnMesh } from "../geometry/triangle.ts";
import type { Placement } from "../resolve/3d/autotiler.ts";
import type { Placements } from "../resolve/3d/resolved-chunk.ts";
import type { BuiltSurface } from "./kernel/kernel.ts";
import { surfacesIn } from "./models/model-surfaces.ts";
import { standingSpaceIn } from "./models/own-space.ts";
import type { Surface } from "./surface.ts";
import type { PlacementShapes, TileShape } from "./tiles/prepared-tiles.ts";

/**
 * Identifies a material in any thread that has the same families, by a placement and a triangle of its shape that uses
 * it. For a family that bypasses the kernel, a surface of the shape takes the triangle's place. A material of a
 * family's atlas is given by its look instead, since a derived shape may need one that no shape of the kit has.
 */
export type MaterialAddress = readonly [placement: number, triangle: number | AtlasLook];

const bypassesKernel = (drawing: Drawing): boolean => drawing === "instances" || drawing === "copies";

const needsVertices = ({ kit, gameMaterials }: LoadedFamily): boolean => !!materialNeedingModel(kit, gameMaterials);

/** A face that such a family covers may still be seen, or still casts its own family's shadow. */
const hidesOnlyItself = (family: LoadedFamily): boolean =>
  family.shadows === "off" || family.shadows === "only" || needsVertices(family);

/**
 * Gives the kernel the mesh of each placement, and tints the materials of what the kernel builds. A tint changes only
 * materials, so families with the same kit form a group, and each of the group's shapes is prepared only once. A
 * family that changes more than that, as an atlas or a material of the game does, is a group by itself.
 */
export class FamilyLooks implements PlacementShapes {
  readonly memberCount: number;
  private readonly members = new Map<LoadedFamily, number>();
  private readonly placements: Placements;
  private readonly cellSize: Vec3;
  private readonly viewer: Viewer;
  private readonly groups: LoadedFamily[][] = [];
  private readonly groupOf = new Map<LoadedFamily, number>();
  /** The first placement of each family. */
  private readonly firstPlacements = new Map<LoadedFamily, number>();
  /** The shapes, keyed by their placement in the first family of their group, or by their own if they are derived. */
  private readonly shapes = new Map<number, TileShape>();
  /** For each group, the address at which each of its untinted materials was first met. */
  private readonly firstUses = new Map<number, Map<Material, MaterialAddress>>();
  private readonly addresses = new Map<Material, MaterialAddress>();

  constructor(placements: Placements, cellSize: Vec3, viewer: Viewer) {
    this.viewer = viewer;
    this.placements = placements;
    this.cellSize = cellSize;
    const groupsByLook = new Map<Kit | LoadedFamily, number>();
    for (const [id, placement] of placements.entries()) {
      if (placement && !this.firstPlacements.has(placement.family)) {
        const { family } = placement;
        const group = getOrInsert(
          groupsByLook,
          this.onlyTints(family) ? family.kit : family,
          () => this.groups.push([]) - 1,
        );
        this.members.set(family, this.groups[group].push(family) - 1);
        this.groupOf.set(family, group);
        this.firstPlacements.set(family, id);
      }
    }
    this.memberCount = Math.max(1, ...this.groups.map(({ length }) => length));
  }

  memberOf(placement: number): number {
    return this.members.get((this.placements[placement] as Placement<LoadedFamily>).family) as number;
  }

  shapeOf(placement: number): TileShape {
    const { family, shape, turn, base } = this.placements[placement] as Placement<LoadedFamily>;
    const group = this.groupOf.get(family) as number;
    if (base !== undefined)
      return getOrInsert(this.shapes, placement, () =>
        this.derivedShape(group, base, this.lookFor(family, shape, turn)),
      );
    const shared = this.samePlacementIn(this.groups[group][0], placement);
    return getOrInsert(this.shapes, shared, () => {
      const look = this.lookFor(family, shape, turn);
      const uses = getOrInsert(this.firstUses, group, () => new Map());
      look.mesh.forEach(({ material }, triangle) => {
        if (!uses.has(material)) uses.set(material, [shared, triangle]);
      });
      return { group, ...look };
    });
  }

  /** Returns the family that one of the kernel's surfaces belongs to, and its material with that family's tint. */
  lookOf({ group, member, material: plain }: BuiltSurface): { family: LoadedFamily; material: Material } {
    const family = this.groups[group][member];
    const material = familyMaterial(family, plain);
    getOrInsert(this.addresses, material, () => {
      const look = plain.atlas === family.texture?.atlas && atlasLookOf(plain);
      if (look) return [this.firstPlacements.get(family) as number, look] as const;
      const uses = this.firstUses.get(group) as Map<Material, MaterialAddress>;
      const [placement, triangle] = uses.get(plain) as MaterialAddress;
      return [this.samePlacementIn(family, placement), triangle] as const;
    });
    return { family, material };
  }

  /** Returns the surfaces of a placement's shape in its standing space, for a cell that bypasses the kernel. */
  surfacesToCopy(placement: number): Surface[] {
    const { family, shape, base } = this.placements[placement] as Placement<LoadedFamily>;
    const surfaces = surfacesIn(family, standingSpaceIn(family, shape, this.cellSize).mesh);
    const first = this.firstPlacements.get(family) as number;
    for (const [index, { material }] of surfaces.entries()) {
      if (base === undefined) getOrInsert(this.addresses, material, () => [placement, index] as const);
      for (let own = 0; own < family.kit.shapes.length && !this.addresses.has(material); own++)
        this.surfacesToCopy(first + own * 4);
    }
    return surfaces;
  }

  /** Returns a material's address. The material must be one that `lookOf` or `surfacesToCopy` has returned. */
  addressOf(material: Material): MaterialAddress {
    return this.addresses.get(material) as MaterialAddress;
  }

  materialAt([placement, triangle]: MaterialAddress): Material {
    const { family } = this.placements[placement] as Placement<LoadedFamily>;
    if (typeof triangle !== "number")
      return familyMaterial(family, atlasMaterial((family.texture as LoadedTexture).atlas, triangle));
    if (bypassesKernel(drawingOf(family, this.viewer))) return this.surfacesToCopy(placement)[triangle].material;
    return familyMaterial(family, this.shapeOf(placement).mesh[triangle].material);
  }

  /** Another thread has other numbers for derived placements, so their materials are addressed by the kit's own shapes. */
  private derivedShape(group: number, base: number, look: Omit<TileShape, "group">): TileShape {
    const { family } = this.placements[base] as Placement<LoadedFamily>;
    const first = this.firstPlacements.get(family) as number;
    const hasAddresses = (): boolean => look.mesh.every(({ material }) => this.firstUses.get(group)?.has(material));
    this.shapeOf(base);
    for (let shape = 0; shape < family.kit.shapes.length && !hasAddresses(); shape++) this.shapeOf(first + shape * 4);
    return { group, ...look };
  }

  private onlyTints(family: LoadedFamily): boolean {
    const isPlain = !family.texture && !family.gameMaterials && !hidesOnlyItself(family);
    return isPlain && drawingOf(family, this.viewer) === "merged";
  }

  private lookFor(family: LoadedFamily, shape: Shape, turn: Turn): Omit<TileShape, "group"> {
    const drawing = drawingOf(family, this.viewer);
    if (drawing === "nothing" || bypassesKernel(drawing)) return { mesh: [], turn };
    if (drawing === "ghost") return { mesh: asGhost(shape.mesh()), turn };
    const culling = {
      isWhole: drawing === "whole",
      keepsVertices: needsVertices(family),
      hidesOnlyItself: hidesOnlyItself(family),
      keepsInnerFaces: family.kit.keepsInnerFaces,
    };
    const seams = shape.seams?.() ?? [];
    // A projected texture does not turn with the shape.
    if (!family.texture && !family.gameMaterials) return { mesh: shape.mesh(), seams, turn, ...culling };
    const turnedSeams = turnMesh(seams, turn);
    const mesh = familyMesh(family, turnMesh(shape.mesh(), turn), this.cellSize, turnedSeams);
    return { mesh, seams: turnedSeams, turn: 0, ...culling };
  }

  /** The placement of the same shape and turn in another family of the same group. */
  private samePlacementIn(other: LoadedFamily, placement: number): number {
    const { family } = this.placements[placement] as Placement<LoadedFamily>;
    return placement - (this.firstPlacements.get(family) as number) + (this.firstPlacements.get(other) as number);
  }
}
