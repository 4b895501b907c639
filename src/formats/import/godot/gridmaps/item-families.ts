import type { Kit, Shape } from "../../../../assets/kits/kit.ts";
import { intoCell, transformMesh } from "../../../../assets/kits/tile-model.ts";
import { lazy } from "../../../../base/collections.ts";
import { distinctNames } from "../../../../base/names.ts";
import type { Mesh } from "../../../../geometry/triangle.ts";
import type { Family } from "../../../../model/project.ts";
import { type ItemPlacement, itemTransform, ORIENTATIONS } from "./gridmap-node.ts";
import type { ImportedItem } from "./items.ts";

export const shapeName = (orientation: number): string => `orientation ${orientation}`;

/** The families that a scene's items become, with distinct names. */
export class ItemFamilies {
  readonly families: Family[] = [];
  readonly kits = new Map<string, Kit>();
  private readonly known: { item: ImportedItem | string; placement: string; name: string }[] = [];

  /** Returns the name of the family of cubes that stands in for all items with this name. */
  withCubes(item: string): string {
    return this.find(item, "") ?? this.add(item, "", () => "cube");
  }

  /** Returns the name of the family that looks the way the item does in a GridMap with this placement. */
  withItemMesh(item: ImportedItem, placement: ItemPlacement): string {
    const key = JSON.stringify(placement);
    const register = (name: string): string => {
      this.kits.set(`gridmap:${name}`, kitOf(item, placement));
      return `gridmap:${name}`;
    };
    return this.find(item, key) ?? this.add(item, key, register);
  }

  private find(item: ImportedItem | string, placement: string): string | undefined {
    return this.known.find((each) => each.item === item && each.placement === placement)?.name;
  }

  private add(item: ImportedItem | string, placement: string, kitFor: (name: string) => string): string {
    const taken = this.families.map(({ name }) => name);
    const [name] = distinctNames([typeof item === "string" ? item : item.name], (wanted) => wanted, taken);
    this.families.push({ name, kit: kitFor(name), joins: [] });
    this.known.push({ item, placement, name });
    return name;
  }
}

function kitOf({ mesh, collider, collides }: ImportedItem, placement: ItemPlacement): Kit {
  const { cellSize } = placement;
  const shapes = Array.from({ length: ORIENTATIONS }, (_, orientation): Shape => {
    const placed = (whole: Mesh): (() => Mesh) =>
      lazy(() =>
        intoCell(transformMesh(whole, itemTransform(placement, orientation)), { size: cellSize, min: [0, 0, 0] }),
      );
    return {
      name: shapeName(orientation),
      weight: orientation === 0 ? 1 : 0,
      mesh: placed(mesh),
      ...(collider && { collider: placed(collider) }),
    };
  });
  return { role: "ground", collision: collides ? "solid" : "none", cellSize, shapes };
}
