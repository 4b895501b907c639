/** Turns the kits that were made of a scene's GridMap items into a MeshLibrary, and into kits that a project can list. */

import { cellCollider } from "../../../assets/kits/colliders.ts";
import { isBuiltIn } from "../../../assets/kits/families.ts";
import type { Kit, Shape } from "../../../assets/kits/kit.ts";
import { type Affine, within } from "../../../assets/kits/tile-model.ts";
import type { LoadResult } from "../../../assets/store.ts";
import type { OutputFile } from "../../../base/files.ts";
import { distinctNames } from "../../../base/names.ts";
import { TURNS, type Turn, type Vec3 } from "../../../base/space.ts";
import { AssetReferences } from "../../../formats/export/godot/asset-references.ts";
import { ItemModels } from "../../../formats/export/godot/gridmap/item-models.ts";
import type { LibraryItem } from "../../../formats/export/godot/gridmap/item-set.ts";
import { plainFamily, writeItems } from "../../../formats/export/godot/gridmap/mesh-library.ts";
import { materialsOf } from "../../../geometry/triangle.ts";
import { QUARTER_TURN } from "../../../mesh/models/own-space.ts";
import type { Cell } from "../../../model/cell.ts";
import type { Layer } from "../../../model/layer.ts";
import type { Level } from "../../../model/level.ts";
import type { Family } from "../../../model/project.ts";
import type { KitSettings } from "../../../model/settings/kit-settings.ts";

const LIBRARY = "tiles";

/** The shapes of one item that are kept. Any other that is painted is a turn of one of these. */
class KeptShapes {
  readonly shapes: Shape[];
  private readonly kit: Kit;

  constructor(kit: Kit) {
    this.kit = kit;
    this.shapes = [kit.shapes[0]];
  }

  /** Returns the index of the kept shape that shows the shape of this name, and its turn. It is kept if none does. */
  find(name: string | undefined): [index: number, turn: Turn] {
    const wanted = this.kit.shapes.find((shape) => shape.name === name) ?? this.shapes[0];
    const numbers = transformOf(wanted).flat();
    for (const [index, shape] of this.shapes.entries()) {
      let transform = transformOf(shape);
      for (const turn of TURNS) {
        if (transform.flat().every((number, at) => Math.abs(number - numbers[at]) < 1e-6)) return [index, turn];
        transform = within(QUARTER_TURN, transform);
      }
    }
    return [this.shapes.push(wanted) - 1, 0];
  }

  get isInvisible(): boolean {
    return this.shapes[0].mesh().length === 0;
  }

  /** A library's item needs a mesh to be read back, so one that has none is given its collider or a cube. */
  toKit(): Kit {
    const withMesh = ({ own: _, ...shape }: Shape): Shape => ({ ...shape, mesh: shape.collider ?? cellCollider });
    const shapes = this.isInvisible ? this.shapes.map(withMesh) : this.shapes;
    return { ...this.kit, shapes, materials: materialsOf([shapes[0].mesh()]) };
  }
}

const transformOf = (shape: Shape): Affine => (shape.own as NonNullable<Shape["own"]>)().transform;

/** A project has no layer that only collides while it is hidden, so that becomes a layer of invisible families. */
function withCollisionLayers(level: Level): Level {
  const taken = level.layers.map(({ name }) => name);
  const layers = level.layers.flatMap((layer): Layer[] => {
    if (!layer.whileHidden) return [layer];
    const [name] = distinctNames([`${layer.name} collision`], String, taken);
    return [layer, Object.assign(layer.whileHidden, { name })];
  });
  return { ...level, layers };
}

/** An upright item becomes a cell with a turn, which the editor's tools can change. A tilted one pins a shape of its own. */
export function storeItems({ project, assets }: LoadResult): OutputFile[] {
  if (assets.kits.size === 0) return [];
  project.levels = project.levels.map(withCollisionLayers);
  const kept = new Map([...assets.kits].map(([name, kit]) => [name, new KeptShapes(kit)]));
  const keptBy = (family: string): KeptShapes | undefined =>
    kept.get(project.families.find(({ name }) => name === family)?.kit ?? "");
  const painted = project.levels
    .flatMap(({ kind, layers }) => (kind === "3d" ? layers : []))
    .flatMap((layer) =>
      layer.palette.flatMap((cell, code) => {
        const shapes = cell && keptBy(cell.family);
        return shapes ? { layer, code, family: cell.family, shapes, found: shapes.find(cell.shape) } : [];
      }),
    );

  const settings = kitSettingsFor(project.families, kept, project.cellSize);
  for (const { layer, code, family, shapes, found } of painted) {
    const [index, turn] = found;
    const shape = index > 0 ? settings.get(shapes)?.shapes[index].name : undefined;
    const cell: Cell = { family, ...(turn > 0 && { turn }), ...(shape !== undefined && { shape }) };
    layer.redefine(code, cell);
  }
  project.kits = [...settings.values()];
  project.families = project.families.map((family) => {
    const shapes = kept.get(family.kit);
    if (!shapes) return family;
    return {
      ...family,
      kit: (settings.get(shapes) as KitSettings).name,
      ...(assets.kits.get(family.kit)?.collision === "none" && { collision: "none" }),
      ...(shapes.isInvisible && { visible: false }),
    };
  });
  return libraryFiles(settings, project.cellSize, new AssetReferences(assets));
}

/** Names each kit after its first family, and each of the library's items after its kit. */
function kitSettingsFor(
  families: readonly Family[],
  kept: ReadonlyMap<string, KeptShapes>,
  cellSize: Vec3,
): Map<KeptShapes, KitSettings> {
  const taken: string[] = [];
  const take = (wanted: string): string => {
    const [name] = distinctNames([isBuiltIn(wanted) ? `${wanted} item` : wanted], String, taken);
    taken.push(name);
    return name;
  };
  return new Map(
    [...kept].map(([kit, each]) => {
      const name = take(families.find((family) => family.kit === kit)?.name ?? kit);
      const others = each.shapes.slice(1).map((shape) => ({ name: take(`${name}, ${shape.name}`), weight: 0 }));
      return [each, { name, path: `${LIBRARY}.tres`, cellSize, asModelled: true, shapes: [{ name }, ...others] }];
    }),
  );
}

function libraryFiles(
  settings: ReadonlyMap<KeptShapes, KitSettings>,
  cellSize: Vec3,
  links: AssetReferences,
): OutputFile[] {
  const families = [...settings].map(([shapes, { name }]) => plainFamily(name, shapes.toKit()));
  const models = new ItemModels(families, cellSize);
  const names = [...settings.values()].flatMap(({ shapes }) => shapes.map(({ name }) => name));
  const unturned = [...models.placements.keys()].filter((index) => models.placements[index]?.turn === 0);
  const items = unturned.map((placement, id): LibraryItem => ({ id, name: names[id], model: models.model(placement) }));
  const materials = items.flatMap(({ model }) => model.surfaces.map(({ material }) => material));
  const files = writeItems({ all: () => items, materials: () => materials, cellSize }, LIBRARY, { links });
  return [...links.copies, ...files];
}
