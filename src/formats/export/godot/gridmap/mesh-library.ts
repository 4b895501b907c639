import type { LoadedFamily } from "../../../../assets/kits/families.ts";
import { materialNeedingModel } from "../../../../assets/kits/game-materials.ts";
import type { Kit } from "../../../../assets/kits/kit.ts";
import { bytesOf } from "../../../../base/bytes.ts";
import { getOrInsert } from "../../../../base/collections.ts";
import type { Image, OutputFile } from "../../../../base/files.ts";
import type { Vec3 } from "../../../../base/space.ts";
import { WHITE } from "../../../../geometry/color.ts";
import type { Material } from "../../../../geometry/material.ts";
import { type Mesh, turnMesh } from "../../../../geometry/triangle.ts";
import type { Geometry, Surface } from "../../../../mesh/surface.ts";
import { facesOf, shadowSetting, surfaceData } from "../3d/mesh.ts";
import { type GameLinks, writeMaterials } from "../materials/material-files.ts";
import {
  dictionary,
  type NodeProperties,
  placedAt,
  quote,
  ResourceText,
  real,
  transform3D,
  variantProperties,
  variantText,
  vector3,
} from "../text.ts";
import type { ItemModel } from "./item-models.ts";
import { ItemSet } from "./item-set.ts";

const IDENTITY = placedAt([0, 0, 0]);

interface MeshLibraryOptions extends GameLinks {
  /** The library is `<stem>.tres`, and its materials and images lie in `<stem>/`. A name, with no folder in it. */
  stem: string;
  cellSize: Vec3;
  /** Draws a shape, given turned and in the cube from 0 to 1, as 8-bit RGBA for Godot's palette. */
  preview?: (mesh: Mesh) => Image;
}

/** A family that shows a kit as it is. */
export const plainFamily = (name: string, kit: Kit): LoadedFamily => ({
  name,
  kit,
  kitName: name,
  joins: [],
  collision: kit.collision,
  blocksNavigation: true,
  tint: WHITE,
  merge: !materialNeedingModel(kit, undefined),
});

/**
 * Kits as a text MeshLibrary, which comes last, with an item for each mask.
 *
 * ```ts
 * const files = writeMeshLibrary([{ name: "cliffs", kit }], { stem: "cliffs", cellSize: [2, 2, 2] });
 * ```
 */
export function writeMeshLibrary(
  kits: readonly { name: string; kit: Kit }[],
  options: MeshLibraryOptions,
): OutputFile[] {
  const families = kits.map(({ name, kit }) => plainFamily(name, kit));
  return writeItems(new ItemSet(families, options.cellSize), options.stem, options);
}

/** The items of a library. Those that are not for autotiling have no table. */
type LibraryItems = Pick<ItemSet, "all" | "materials" | "cellSize"> & Partial<Pick<ItemSet, "table">>;

export function writeItems(
  items: LibraryItems,
  stem: string,
  options: Omit<MeshLibraryOptions, "stem" | "cellSize">,
): OutputFile[] {
  const { preview } = options;
  const library = new ResourceText();
  const { files, values } = writeMaterials(items.materials(), stem, library, options);
  const shapes = new Map<string, string>();
  const addShape = (collider: Geometry, id: number): string => {
    const data = variantText({ vector3s: facesOf(collider) });
    return getOrInsert(shapes, data, () => library.internal("ConcavePolygonShape3D", `shape_${id}`, { data }));
  };
  const meshes = new Map<Surface[], string>();
  const addModel = (
    { surfaces, transform, collider, placement: { family, shape, turn } }: ItemModel,
    id: number,
  ): NodeProperties => ({
    mesh: surfaces.length > 0 ? getOrInsert(meshes, surfaces, () => addMesh(library, surfaces, values, id)) : undefined,
    mesh_transform: transform ? transform3D(transform) : IDENTITY,
    mesh_cast_shadow: shadowSetting(surfaces, family.shadows),
    shapes: collider ? `[${addShape(collider, id)}, ${IDENTITY}]` : "[]",
    preview: preview && addPreview(library, preview(turnMesh(shape.mesh(), turn)), id),
  });

  const all = items.all();
  const models = new Map<ItemModel, NodeProperties>();
  const properties: NodeProperties = {};
  for (const { id, name, model } of all) {
    const own = { name: quote(name), ...getOrInsert(models, model, () => addModel(model, id)) };
    for (const [key, value] of Object.entries(own)) properties[`item/${id}/${key}`] = value;
  }
  // What BitmaskMap reads, and a MeshLibrary has no place for.
  const weights = all.flatMap(({ id, weight }) => (weight === undefined ? [] : [[id, real(weight)]]));
  const standIns = all.filter(({ standIn }) => standIn).map(({ id }) => id);
  properties["metadata/cell_size"] = vector3(items.cellSize);
  if (weights.length > 0) properties["metadata/weights"] = dictionary(Object.fromEntries(weights));
  if (standIns.length > 0) properties["metadata/stand_ins"] = `PackedInt32Array(${standIns.join(", ")})`;
  properties["metadata/item_table"] = items.table?.text(all);
  return [...files, { path: `${stem}.tres`, content: library.resource("MeshLibrary", properties, 4) }];
}

function addMesh(library: ResourceText, surfaces: Surface[], materials: Map<Material, string>, id: number): string {
  const texts = surfaces.map((surface) =>
    dictionary({ ...variantProperties(surfaceData(surface).dictionary), material: materials.get(surface.material) }),
  );
  return library.internal("ArrayMesh", `mesh_${id}`, { _surfaces: `[${texts.join(", ")}]` });
}

function addPreview(library: ResourceText, { width, height, data }: Image, id: number): string {
  const pixels = variantProperties({ data: bytesOf(data), width, height });
  const image = library.internal("Image", `image_${id}`, {
    data: dictionary({ ...pixels, format: quote("RGBA8"), mipmaps: "false" }),
  });
  return library.internal("ImageTexture", `preview_${id}`, { image });
}
