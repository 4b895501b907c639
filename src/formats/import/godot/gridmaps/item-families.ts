import type { Kit, Shape } from "../../../../assets/kits/kit.ts";
import { intoCell, transformMesh } from "../../../../assets/kits/tile-model.ts";
import { lazy } from "../../../../base/collections.ts";
import { distinctNames } from "../../../../base/names.ts";
import type { Mesh } from "../../../../geometry/triangle.ts";
import type { Family } from "../../../../model/project.ts";
import { ORIENTATIONS, type Seating, seat } from "./gridmap-node.ts";
import type { Item } from "./items.ts";

export const shapeName = (orientation: number): string => `orientation ${orientation}`;

/** The families that a scene's items become, with distinct names. */
export class ItemFamilies {
  readonly families: Family[] = [];
  readonly kits = new Map<string, Kit>();
  private readonly known: { item: Item | string; seating: string; name: string }[] = [];

  /** Returns the name of the family of cubes that stands in for all items with this name. */
  plain(item: string): string {
    return this.find(item, "") ?? this.add(item, "", () => "cube");
  }

  /** Returns the name of the family that looks the way the item does in a GridMap with this placement. */
  asItStands(item: Item, seating: Seating): string {
    const key = JSON.stringify(seating);
    const register = (name: string): string => {
      this.kits.set(`gridmap:${name}`, kitOf(item, seating));
      return `gridmap:${name}`;
    };
    return this.find(item, key) ?? this.add(item, key, register);
  }

  private find(item: Item | string, seating: string): string | undefined {
    return this.known.find((each) => each.item === item && each.seating === seating)?.name;
  }

  private add(item: Item | string, seating: string, kitFor: (name: string) => string): string {
    const taken = this.families.map(({ name }) => name);
    const [name] = distinctNames([typeof item === "string" ? item : item.name], (wanted) => wanted, taken);
    this.families.push({ name, kit: kitFor(name), joins: [] });
    this.known.push({ item, seating, name });
    return name;
  }
}

function kitOf({ mesh, collider, collides }: Item, seating: Seating): Kit {
  const { cellSize } = seating;
  const shapes = Array.from({ length: ORIENTATIONS }, (_, orientation): Shape => {
    const seated = (whole: Mesh): (() => Mesh) =>
      lazy(() => intoCell(transformMesh(whole, seat(seating, orientation)), { size: cellSize, min: [0, 0, 0] }));
    return {
      name: shapeName(orientation),
      weight: orientation === 0 ? 1 : 0,
      mesh: seated(mesh),
      ...(collider && { collider: seated(collider) }),
    };
  });
  return { role: "ground", collision: collides ? "solid" : "none", cellSize, shapes };
}
