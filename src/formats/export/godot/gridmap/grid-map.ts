import type { OutputFile } from "../../../../base/files.ts";
import { distinctNames, nodeName } from "../../../../base/names.ts";
import { mapVec3 } from "../../../../base/space.ts";
import type { AssetReferences } from "../asset-references.ts";
import { layerProperties, physicsMaterialValue } from "../materials/physics.ts";
import { dictionary, placedAt, type SceneText, vector3 } from "../text.ts";
import type { GridMaps } from "./grid-cells.ts";
import { writeItems } from "./mesh-library.ts";

const LIBRARY = "tiles";
const BOUNDS = "Bounds";

/**
 * Adds a GridMap for each layer to the scene's root, avoiding the names that are `taken`. Returns the MeshLibrary's
 * files.
 */
export function addGridMaps(
  scene: SceneText,
  grid: GridMaps,
  stem: string,
  taken: readonly string[],
  links: AssetReferences,
): OutputFile[] {
  const { items, layers, bounds } = grid;
  const { cellSize } = items;
  const library = scene.external("MeshLibrary", `${stem}/${LIBRARY}.tres`, LIBRARY);
  const names = distinctNames(
    layers.map(({ name }) => name),
    (name) => nodeName(name) || "Layer",
    [...taken, BOUNDS],
  );
  layers.forEach(({ body, cells }, index) => {
    scene.node(names[index], "GridMap", ".", {
      mesh_library: library,
      physics_material: physicsMaterialValue(body, scene, links),
      cell_size: vector3(cellSize),
      ...layerProperties(body),
      data: dictionary({ cells: `PackedInt32Array(${cells.join(", ")})` }),
    });
  });
  // The play scene finds how far down a level goes from its MeshInstance3Ds. A GridMap has no AABB, so a hidden box
  // stands in.
  const size = mapVec3((axis) => (bounds.max[axis] - bounds.min[axis]) * cellSize[axis]);
  scene.node(BOUNDS, "MeshInstance3D", ".", {
    transform: placedAt(
      mapVec3((axis) => bounds.min[axis] * cellSize[axis] + size[axis] / 2),
      scene.frame,
    ),
    visible: "false",
    mesh: scene.internal("BoxMesh", "bounds", { size: vector3(size) }),
  });
  return writeItems(items, LIBRARY, { links, up: "../" }).map(({ path, content }) => ({
    path: `${stem}/${path}`,
    content,
  }));
}
