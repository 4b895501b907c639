import type { Affine } from "../../../../assets/kits/tile-model.ts";
import { getOrInsert } from "../../../../base/collections.ts";
import { MAX_GRIDMAP_SHAPES } from "../../../../base/limits.ts";
import { counted, errorIn } from "../../../../base/problem.ts";
import type { Vec3 } from "../../../../base/space.ts";
import { ENGINE_DEFAULT } from "../../../../geometry/material.ts";
import type { Cell } from "../../../../model/cell.ts";
import { Layer } from "../../../../model/layer.ts";
import { type FamilyPhysics, layersOf, SHADOWS } from "../../../../model/settings/family-settings.ts";
import { PLAIN_GODOT_MATERIAL } from "../meshes/material.ts";
import type { Resource, Resources } from "../resources.ts";
import type { TreeNode } from "../scenes/tree-node.ts";
import type { ItemPlacement } from "./gridmap-node.ts";
import { ItemFamilies, type ItemSettings } from "./item-families.ts";
import { PART } from "./item-warnings.ts";
import { type ImportedItem, ItemReader, itemNames, unnamedItem } from "./items.ts";
import type { CellInLevel } from "./level-grid.ts";

export interface GridMap {
  node: TreeNode;
  layer: Layer;
  placement: ItemPlacement;
  /** The transform from the GridMap's own cells to the level's. */
  toLevel: Affine;
  cells: CellInLevel[];
}

/** What a GridMap's `mesh_library` leads to. */
type Library = { resource: Resource; names: Map<number, string> } | "none" | "unreadable";

/** The value of `mesh_cast_shadow` that an item has by default. */
const SHADOWS_ON = 1;

/**
 * Fills layers with the cells of their GridMaps. An item that cannot be read becomes a cube. One that the GridMap has no
 * library for, or that its library lacks, is nothing, as it is in Godot.
 */
export class GridMapPainter {
  readonly families: ItemFamilies;
  readonly reader: ItemReader;
  private readonly items = new Map<Resource | undefined, Map<number, Promise<ImportedItem | undefined>>>();
  private readonly painted = new Set<string>();
  private readonly resources: Resources;
  private readonly file: string;
  private readonly autotile: boolean;

  /** `file` is the scene's, and `cellSize` the level's. */
  constructor(resources: Resources, file: string, cellSize: Vec3, autotile: boolean) {
    this.families = new ItemFamilies(cellSize);
    this.reader = new ItemReader(resources, {
      ...PLAIN_GODOT_MATERIAL,
      material: ENGINE_DEFAULT,
      vertexColors: "unused",
    });
    this.resources = resources;
    this.file = file;
    this.autotile = autotile;
  }

  async paint(map: GridMap): Promise<void> {
    await this.fill(map, map.layer, false);
  }

  /** A hidden GridMap still collides in Godot, so its layer gets a stand-in with the items that do, which are not drawn. */
  async keepCollision(map: GridMap): Promise<void> {
    const standIn = new Layer(map.layer.name);
    await this.fill(map, standIn, true);
    if (standIn.count > 0) map.layer.whileHidden = standIn;
  }

  /** Adds a family for each item of a GridMap's library that has none yet. */
  async addUnusedItems(map: GridMap): Promise<void> {
    const library = map.node.reference("mesh_library") ? await this.libraryOf(map) : "none";
    if (typeof library === "string") return;
    const physics = await this.physicsOf(map);
    for (const id of library.names.keys()) {
      const item = await this.item(library, id);
      if (!item || this.families.has(item)) continue;
      this.families.withItemMesh(item, map.placement, { ...(item.collides && physics), ...shadowsOf(library, id) });
    }
  }

  private async fill(map: GridMap, layer: Layer, onlyCollision: boolean): Promise<void> {
    const { cells, placement, toLevel } = map;
    if (cells.length === 0) return;
    const library = await this.libraryOf(map);
    const physics = await this.physicsOf(map);
    const brushes = new Map<number, (cell: CellInLevel) => Cell>();
    for (const id of [...new Set(cells.map(({ item }) => item))].sort((a, b) => a - b)) {
      const item = this.autotile || library === "unreadable" ? undefined : await this.item(library, id);
      if (onlyCollision && !item?.collides) continue;
      const settings: ItemSettings = {
        ...(item?.collides !== false && physics),
        ...(onlyCollision ? { visible: false } : shadowsOf(library, id)),
      };
      if (item) {
        const [family, shapes] = this.families.withItemMesh(item, placement, settings);
        const known = new Map<string, Cell>();
        const [x, y, z] = toLevel;
        brushes.set(id, ({ orientation, offset }) =>
          getOrInsert(known, `${orientation} ${offset}`, () =>
            this.counted({ family, shape: shapes.shapeFor(orientation, [x, y, z, offset]) }, layer),
          ),
        );
      } else {
        const name = typeof library === "string" ? undefined : library.names.get(id);
        const cell = { family: this.families.withCubes(name ?? unnamedItem(id), settings) };
        brushes.set(id, () => cell);
      }
    }
    for (const cell of cells) layer.set(cell.at, brushes.get(cell.item)?.(cell));
  }

  private counted(cell: Cell, { name }: Layer): Cell {
    if (this.painted.add(JSON.stringify(cell)).size <= MAX_GRIDMAP_SHAPES) return cell;
    const fault = `"${name}" lies askew to the scene's first GridMap, and needs more than ${counted(MAX_GRIDMAP_SHAPES, "shape")}.`;
    throw errorIn(this.file, "limit-exceeded", `${fault} Move it to a scene of its own, and build that.`);
  }

  private async libraryOf({ node, layer }: GridMap): Promise<Library> {
    const { warnings } = this.reader;
    const reference = node.reference("mesh_library");
    if (!reference) {
      const fault = "the GridMap has none, so it shows nothing. Give it one, or build it with a kit.";
      await warnings.attempt(this.file, PART.items, layer.name, () =>
        Promise.reject(errorIn(this.file, "no-mesh-library", fault)),
      );
      return "none";
    }
    const found = await warnings.attempt(this.file, PART.library, layer.name, async () => {
      const resource = await this.resources.follow(reference.document, reference.value);
      return { resource, names: itemNames(resource) };
    });
    return found ?? "unreadable";
  }

  /** Only what differs from a family's defaults is set, and those are the same as a GridMap's. */
  private async physicsOf({ node, layer }: GridMap): Promise<FamilyPhysics> {
    const [layers, mask] = ["collision_layer", "collision_mask"].map((key) => node.properties.number(key, 1));
    const reference = node.reference("physics_material");
    const physicsMaterial =
      reference &&
      (await this.reader.warnings.attempt(this.file, "the physics material", layer.name, async () => {
        const { properties } = await this.resources.follow(reference.document, reference.value);
        const [friction, bounce] = [properties.number("friction", 1), properties.number("bounce", 0)];
        return { friction, bounce, rough: properties.flag("rough"), absorbent: properties.flag("absorbent") };
      }));
    return {
      ...(layers !== 1 && { collisionLayers: layersOf(layers) }),
      ...(mask !== 1 && { collisionMask: layersOf(mask) }),
      ...(physicsMaterial && { physicsMaterial }),
    };
  }

  private item(library: Exclude<Library, "unreadable">, id: number): Promise<ImportedItem | undefined> {
    const { resource, names } = library === "none" ? {} : library;
    const items = getOrInsert(this.items, resource, () => new Map<number, Promise<ImportedItem | undefined>>());
    return getOrInsert(items, id, async () => {
      const name = names?.get(id);
      if (resource && name !== undefined) return this.reader.read(resource, id, name);
      const { file } = resource?.document ?? {};
      const fault = "the library has no such item, so they show nothing. Add it, or erase them.";
      if (file)
        await this.reader.warnings.attempt(file, "the cells", unnamedItem(id), () =>
          Promise.reject(errorIn(file, "broken-reference", fault)),
        );
      return { name: unnamedItem(id), mesh: [], collides: false };
    });
  }
}

function shadowsOf(library: Library, id: number): ItemSettings {
  const key = `item/${id}/mesh_cast_shadow`;
  const setting = typeof library === "string" ? SHADOWS_ON : library.resource.properties.number(key, SHADOWS_ON);
  return setting === SHADOWS_ON ? {} : { shadows: SHADOWS[setting] };
}
