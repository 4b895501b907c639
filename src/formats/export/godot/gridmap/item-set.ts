import { copyNumbers } from "../../../../assets/kits/copy-numbers.ts";
import type { LoadedFamily } from "../../../../assets/kits/families.ts";
import { copySuffix } from "../../../../assets/kits/from-models/names.ts";
import { masksOf, TIERS } from "../../../../assets/kits/shape-rules.ts";
import { ShapeTable } from "../../../../assets/kits/shape-table.ts";
import { getOrInsert } from "../../../../base/collections.ts";
import { hashOf } from "../../../../base/hash.ts";
import type { Turn, Vec3 } from "../../../../base/space.ts";
import type { Material } from "../../../../geometry/material.ts";
import { type Mask, SIDES } from "../../../../model/mask.ts";
import type { Placement } from "../../../../resolve/3d/autotiler.ts";
import { ItemIds } from "./item-ids.ts";
import { type ItemModel, ItemModels } from "./item-models.ts";
import { ItemTable } from "./item-table.ts";

export interface LibraryItem {
  id: number;
  name: string;
  model: ItemModel;
  /** Its share among the variants for its mask, where there are several. */
  weight?: number;
  /** The kit has nothing for the mask that it is named by, and this is the nearest shape. */
  standIn?: boolean;
}

/** What a GridMap's cell holds. */
interface TurnedItem {
  item: LibraryItem;
  turn: Turn;
}

const lookOf = ({ tint, texture, material, materials, merge, visible, shadows }: LoadedFamily): string =>
  JSON.stringify([tint, { ...texture, atlas: undefined }, material, materials, merge, visible, shadows]);

const alike = (a: LoadedFamily, b: LoadedFamily): boolean =>
  a.kit === b.kit && a.collision === b.collision && a.texture?.atlas === b.texture?.atlas && lookOf(a) === lookOf(b);

/**
 * The items of a MeshLibrary: `22`, `22.001` for a variant, `22_covered` for another tier, and a shape's own name where
 * it has no mask. With several kits, the family's name comes first, as in `grass_22`.
 */
export class ItemSet {
  readonly cellSize: Vec3;
  /** Which of the items serve each mask and tier. */
  readonly table = new ItemTable();
  private readonly models: ItemModels;
  private readonly families: readonly LoadedFamily[];
  /** The families that have items. Those that look and collide alike share the first one's. */
  private readonly owners: LoadedFamily[];
  private readonly ids = new ItemIds();
  /** By {@link keyOf}. */
  private readonly items = new Map<string, LibraryItem>();
  /** By `placement * 256 + mask`. */
  private readonly answers = new Map<number, TurnedItem>();
  private readonly derived = new Map<Placement<LoadedFamily>, TurnedItem>();

  /** Only the `wanted` families get items, but a family's place among all of them decides its ids. */
  constructor(families: readonly LoadedFamily[], cellSize: Vec3, wanted: readonly LoadedFamily[] = families) {
    this.cellSize = cellSize;
    this.families = families;
    this.models = new ItemModels(families, cellSize);
    this.owners = wanted.filter((family) => wanted.find((other) => alike(other, family)) === family);
    for (const family of this.owners) this.addKit(family);
  }

  /** By id. */
  all(): LibraryItem[] {
    return [...this.items.values()].sort((a, b) => a.id - b.id);
  }

  materials(): Material[] {
    return this.all().flatMap(({ model }) => model.surfaces.map(({ material }) => material));
  }

  /** The item, and its turn, that shows what the autotiler chose for a cell. A pinned shape may add an item. */
  itemFor(placement: number, mask: Mask): TurnedItem {
    return this.answers.get(placement * 256 + mask) ?? this.answer(placement, mask);
  }

  /**
   * The item for a shape that the autotiler derived, such as a slope. It is made already turned, and its name ends in a
   * hash of how it was derived, so that it keeps its id from build to build.
   */
  itemForDerived(placed: Placement<LoadedFamily>): TurnedItem {
    return getOrInsert(this.derived, placed, () => {
      const family = this.owners.find((owner) => alike(owner, placed.family)) as LoadedFamily;
      const base = this.models.placements[placed.base as number] as Placement<LoadedFamily>;
      const origin = `${base.shape.name} ${base.turn} ${placed.derivation}`;
      const name = `${this.prefixOf(family)}${placed.shape.name}_${hashOf(origin).toString(36)}`;
      const item = getOrInsert(this.items, `${family.name} ${origin}`, () => ({
        id: this.ids.byName(name),
        name,
        model: this.models.derivedModel({ ...placed, family }),
      }));
      return { item, turn: 0 };
    });
  }

  private answer(placement: number, mask: Mask): TurnedItem {
    const placed = this.models.placements[placement] as Placement<LoadedFamily>;
    const family = this.owners.find((owner) => alike(owner, placed.family)) as LoadedFamily;
    const shape = family.kit.shapes.indexOf(placed.shape);
    const key = this.keyOf(family, shape, family.kit.sidesOnly ? mask & SIDES : mask);
    let item = this.items.get(key) ?? this.named(family, shape);
    const turnFrom = ({ model }: LibraryItem): Turn => ((placed.turn - model.placement.turn) & 3) as Turn;
    // A quarter turn would swap the width and the depth of an oblong cell, so it has to be modelled.
    if (turnFrom(item) % 2 === 1 && this.cellSize[0] !== this.cellSize[2]) {
      const name = `${item.name}_turned`;
      const turn = (item.model.placement.turn + 1) & 3;
      item = getOrInsert(this.items, this.keyOf(family, shape, name), () => this.namedItem(name, family, shape, turn));
    }
    return getOrInsert(this.answers, placement * 256 + mask, () => ({ item, turn: turnFrom(item) }));
  }

  private addKit(family: LoadedFamily): void {
    const { kit } = family;
    const table = new ShapeTable(kit);
    const single = this.owners.length === 1;
    const masks = masksOf(kit);
    const shown = new Set<number>();
    const chosen: { shape: number; mask: Mask; tier: number }[] = [];
    for (const [tier, tierName] of TIERS.entries()) {
      for (const mask of masks) {
        const { variants, missing } = table.choice(mask, tier);
        const pages = copyNumbers(variants.map(({ shape }) => kit.shapes[shape].name));
        for (const [variant, { shape, turns, weight }] of variants.entries()) {
          chosen.push({ shape, mask, tier });
          const key = this.keyOf(family, shape, mask);
          const masked = kit.shapes[shape].mask !== undefined;
          if (this.items.has(key) || !(masked || single)) continue;
          const copy = pages[variant];
          const name = `${this.prefixOf(family)}${mask}${tier === 0 ? "" : `_${tierName}`}${copySuffix(copy)}`;
          const familyPage = copy === 0 ? this.families.indexOf(family) : undefined;
          this.items.set(key, {
            id: this.ids.byMask(name, mask, tier, single ? copy : familyPage),
            name,
            model: this.modelOf(family, shape, turns[0]),
            weight: variants.length > 1 ? weight : undefined,
            standIn: missing,
          });
          if (masked) shown.add(shape);
        }
      }
    }
    for (const shape of kit.shapes.keys()) if (!shown.has(shape)) this.named(family, shape);
    for (const { shape, mask, tier } of chosen) {
      const { id } = this.items.get(this.keyOf(family, shape, mask)) ?? this.named(family, shape);
      this.table.add(this.prefixOf(family), id, mask, tier);
    }
  }

  private named(family: LoadedFamily, shape: number): LibraryItem {
    const name = this.prefixOf(family) + family.kit.shapes[shape].name;
    return getOrInsert(this.items, this.keyOf(family, shape, ""), () => this.namedItem(name, family, shape, 0));
  }

  private namedItem(name: string, family: LoadedFamily, shape: number, turn: number): LibraryItem {
    return { id: this.ids.byName(name), name, model: this.modelOf(family, shape, turn) };
  }

  private modelOf(family: LoadedFamily, shape: number, turn: number): ItemModel {
    const first = this.models.placements.findIndex((placement) => placement?.family === family);
    return this.models.model(first + shape * 4 + turn);
  }

  private prefixOf({ name }: LoadedFamily): string {
    return this.owners.length === 1 ? "" : `${name}_`;
  }

  /** `use` tells apart the items that one shape has: a mask, the name of a turned copy, or nothing. */
  private keyOf(family: LoadedFamily, shape: number, use: Mask | string): string {
    return `${this.families.indexOf(family)} ${shape} ${use}`;
  }
}
