import type { Kit, Shape } from "../../../../assets/kits/kit.ts";
import { type Affine, placedOwnSpace, transformMesh } from "../../../../assets/kits/tile-model.ts";
import { getOrInsert, lazy } from "../../../../base/collections.ts";
import { distinctNames } from "../../../../base/names.ts";
import { mapVec3, type Vec3 } from "../../../../base/space.ts";
import { type Mesh, materialsOf } from "../../../../geometry/triangle.ts";
import type { Family } from "../../../../model/project.ts";
import type { FamilyDrawing, FamilyPhysics } from "../../../../model/settings/family-settings.ts";
import { within } from "../../affine.ts";
import { IDENTITY } from "../fields.ts";
import { type ItemPlacement, itemTransform, ORIENTATIONS } from "./gridmap-node.ts";
import type { ImportedItem } from "./items.ts";
import { scaling } from "./level-grid.ts";

export const shapeName = (orientation: number): string => `orientation ${orientation}`;

/** Transforms that agree to this many parts of a cell share a shape. The mesher keeps no finer detail. */
const PRECISION = 2 ** 16;

/**
 * The kit of one item. It has a shape for each of the 24 orientations, and gains one for each other way in which a
 * GridMap that is off the level's grid puts the item into a cell.
 */
export class ItemKit {
  readonly kit: Kit;
  private readonly item: ImportedItem;
  private readonly placement: ItemPlacement;
  private readonly shapes: Shape[] = [];
  private readonly names = new Map<string, string>();

  /** `cellSize` is the level's. */
  constructor(item: ImportedItem, placement: ItemPlacement, cellSize: Vec3) {
    this.item = item;
    this.placement = placement;
    this.kit = {
      role: "ground",
      collision: item.collides ? "solid" : "none",
      cellSize,
      shapes: this.shapes,
      keepsInnerFaces: true,
      materials: materialsOf([item.mesh]),
    };
    for (let orientation = 0; orientation < ORIENTATIONS; orientation++)
      this.add(this.transformOf(orientation, IDENTITY), shapeName(orientation));
  }

  /** Returns the name of the shape for a cell. `place` takes the GridMap's own cell to the level's, both as unit cubes. */
  shapeFor(orientation: number, place: Affine): string {
    const transform = this.transformOf(orientation, place);
    return (
      this.names.get(keyOf(transform)) ?? this.add(transform, `off the grid ${this.shapes.length - ORIENTATIONS + 1}`)
    );
  }

  private transformOf(orientation: number, place: Affine): Affine {
    const intoCell = scaling(mapVec3((axis) => 1 / this.placement.cellSize[axis]));
    return within(place, within(intoCell, itemTransform(this.placement, orientation)));
  }

  private add(transform: Affine, name: string): string {
    const { mesh, collider } = this.item;
    const placed = (whole: Mesh): (() => Mesh) => lazy(() => transformMesh(whole, transform));
    const weight = this.shapes.length === 0 ? 1 : 0;
    this.shapes.push({
      name,
      weight,
      mesh: placed(mesh),
      own: () => placedOwnSpace(this.item, transform),
      ...(collider && { collider: placed(collider) }),
    });
    this.names.set(keyOf(transform), name);
    return name;
  }
}

const keyOf = (transform: Affine): string =>
  transform
    .flat()
    .map((part) => Math.round(part * PRECISION))
    .join();

/** What a GridMap and its item say of a family. */
export type ItemSettings = FamilyDrawing & FamilyPhysics;

/** The families that a scene's items become, with distinct names. */
export class ItemFamilies {
  readonly families: Family[] = [];
  readonly kits = new Map<string, Kit>();
  private readonly cellSize: Vec3;
  private readonly known = new Map<ImportedItem | string, Map<string, string>>();
  private readonly itemKits = new Map<ImportedItem, Map<string, { name: string; shapes: ItemKit }>>();

  /** `cellSize` is the level's. */
  constructor(cellSize: Vec3) {
    this.cellSize = cellSize;
  }

  has(item: ImportedItem): boolean {
    return this.known.has(item);
  }

  /** Returns the name of the family of cubes that stands in for all items with this name. */
  withCubes(item: string, settings: ItemSettings): string {
    return this.familyFor(item, undefined, settings, () => "cube");
  }

  /** Returns the family that looks the way the item does in a GridMap with this placement, and the shapes of its kit. */
  withItemMesh(item: ImportedItem, placement: ItemPlacement, settings: ItemSettings): [name: string, shapes: ItemKit] {
    const kitFor = (family: string): { name: string; shapes: ItemKit } =>
      getOrInsert(
        getOrInsert(this.itemKits, item, () => new Map()),
        JSON.stringify(placement),
        () => {
          const made = { name: `gridmap:${family}`, shapes: new ItemKit(item, placement, this.cellSize) };
          this.kits.set(made.name, made.shapes.kit);
          return made;
        },
      );
    const name = this.familyFor(item, placement, settings, (family) => kitFor(family).name);
    return [name, kitFor(name).shapes];
  }

  private familyFor(
    item: ImportedItem | string,
    placement: ItemPlacement | undefined,
    settings: ItemSettings,
    kitFor: (family: string) => string,
  ): string {
    const known = getOrInsert(this.known, item, () => new Map<string, string>());
    return getOrInsert(known, JSON.stringify([placement, settings]), () => {
      const wanted = (typeof item === "string" ? item : item.name) + (settings.visible === false ? " (hidden)" : "");
      const taken = this.families.map(({ name }) => name);
      const [name] = distinctNames([wanted], String, taken);
      this.families.push({ name, kit: kitFor(name), joins: [], ...settings });
      return name;
    });
  }
}
