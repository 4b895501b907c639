import { getOrInsert } from "../../../../base/collections.ts";
import { errorIn } from "../../../../base/problem.ts";
import type { Cell } from "../../../../model/cell.ts";
import type { Layer } from "../../../../model/layer.ts";
import type { Document } from "../document.ts";
import type { SceneNode } from "../nodes.ts";
import type { Resource, Resources } from "../resources.ts";
import type { GridCell, ItemPlacement } from "./gridmap-node.ts";
import { ItemFamilies, shapeName } from "./item-families.ts";
import { PART } from "./item-warnings.ts";
import { type ImportedItem, ItemReader, itemNames, unnamedItem } from "./items.ts";

export interface GridMap {
  node: SceneNode;
  layer: Layer;
  placement: ItemPlacement;
  cells: GridCell[];
}

/** Fills layers with the cells of their GridMaps. An item that cannot be read becomes a cube. */
export class GridMapPainter {
  readonly families = new ItemFamilies();
  readonly reader: ItemReader;
  private readonly items = new Map<Resource, Map<number, Promise<ImportedItem | undefined>>>();
  private readonly resources: Resources;
  private readonly scene: Document;
  private readonly autotile: boolean;

  constructor(resources: Resources, scene: Document, autotile: boolean) {
    this.reader = new ItemReader(resources);
    this.resources = resources;
    this.scene = scene;
    this.autotile = autotile;
  }

  async paint({ node, layer, placement, cells }: GridMap): Promise<void> {
    if (cells.length === 0) return;
    const found = await this.reader.warnings.attempt(this.scene.file, PART.library, layer.name, async () => {
      const reference = node.properties.get("mesh_library");
      if (reference === undefined)
        throw errorIn(this.scene.file, "no-mesh-library", "the GridMap has none. Give it one, or build it with a kit.");
      const library = await this.resources.follow(this.scene, reference);
      return { library, names: itemNames(library) };
    });
    const brushes = new Map<number, (orientation: number) => Cell>();
    for (const id of [...new Set(cells.map(({ item }) => item))].sort((a, b) => a - b)) {
      const name = found?.names.get(id);
      const item = found && !this.autotile ? await this.item(found.library, id, name) : undefined;
      const family = item
        ? this.families.withItemMesh(item, placement)
        : this.families.withCubes(name ?? unnamedItem(id));
      brushes.set(id, (orientation) => (item ? { family, shape: shapeName(orientation) } : { family }));
    }
    for (const { at, item, orientation } of cells) layer.set(at, brushes.get(item)?.(orientation));
  }

  private item(library: Resource, id: number, name: string | undefined): Promise<ImportedItem | undefined> {
    const { file } = library.document;
    const absent = () =>
      Promise.reject(errorIn(file, "broken-reference", "the library has no such item. Add it, or erase its cells."));
    const items = getOrInsert(this.items, library, () => new Map<number, Promise<ImportedItem | undefined>>());
    return getOrInsert(items, id, () =>
      name === undefined
        ? this.reader.warnings.attempt<ImportedItem>(file, PART.mesh, unnamedItem(id), absent)
        : this.reader.read(library, id, name),
    );
  }
}
