import { basename, extname } from "pathe";
import type { LoadResult } from "../../../../assets/store.ts";
import { AssetStore } from "../../../../assets/store.ts";
import type { Files } from "../../../../base/files.ts";
import { distinctNames } from "../../../../base/names.ts";
import { type Problem, problemIn } from "../../../../base/problem.ts";
import type { Vec3 } from "../../../../base/space.ts";
import { Layer } from "../../../../model/layer.ts";
import { DEFAULT_CHUNK_SIZE } from "../../../../model/project.ts";
import { checkSpread } from "../../../cell-budget.ts";
import { IDENTITY } from "../fields.ts";
import { isVisible, lineageOf, missingNodeError, nodesOf, scenesWith } from "../nodes.ts";
import { Resources } from "../resources.ts";
import { cellsOf, itemPlacementOf } from "./gridmap-node.ts";
import { type GridMap, GridMapPainter } from "./gridmap-painter.ts";

interface GridMapOptions {
  /**
   * If true, the cells only say where to build, with a kit from elsewhere. If false, each cell shows its own item
   * unchanged.
   */
  autotile: boolean;
}

interface LoadedGridMaps extends LoadResult {
  /** Warnings about libraries, meshes and materials, which matter only to a build. None when autotiling. */
  kitProblems: Problem[];
}

/** Reads a Godot 3 or 4 text scene as one level, with a layer for each GridMap and a family for each item in use. */
export async function readGridMaps(files: Files, path: string, options: GridMapOptions): Promise<LoadedGridMaps> {
  const resources = new Resources(files);
  const scene = await resources.document(path);
  const nodes = nodesOf(scene);
  const own = nodes.filter(({ type }) => type === "GridMap");
  const elsewhere = await scenesWith(resources, scene, nodes, ({ type }) => type === "GridMap");
  if (own.length === 0) throw missingNodeError(scene, "GridMap", elsewhere);
  const names = distinctNames(
    own.map(({ name }) => name),
    (name) => name,
  );
  const maps = own.map((node, i): GridMap => {
    const layer = new Layer(names[i]);
    layer.visible = isVisible(node);
    return { node, layer, placement: itemPlacementOf(node.properties), cells: cellsOf(node.properties) };
  });
  checkSpread(path, maps, ({ cells }, visit) => {
    for (const { at } of cells) visit(...at);
  });

  const painter = new GridMapPainter(resources, scene, options.autotile);
  for (const map of maps) await painter.paint(map);
  const { families, kits } = painter.families;
  // When autotiling, every family joins all others. Joining never reaches across layers, so the GridMaps stay separate.
  const others = (name: string): string[] => families.map((other) => other.name).filter((other) => other !== name);
  const painted = maps.filter(({ cells }) => cells.length > 0);
  const { cellSize } = (painted.find(({ layer }) => layer.visible) ?? painted[0] ?? maps[0]).placement;
  const warnings = [
    ...painted.flatMap((map) => [
      ...transformWarning(map),
      ...(options.autotile ? [] : [...sizeWarning(map, cellSize), ...settingsWarning(map)]),
    ]),
    ...elsewhere.map((file) => `the GridMaps of the instanced scene ${file} are not read. Build it by itself.`),
  ];
  return {
    project: {
      cellSize,
      chunkSize: DEFAULT_CHUNK_SIZE,
      families: options.autotile ? families.map((family) => ({ ...family, joins: others(family.name) })) : families,
      levels: [
        {
          kind: "3d",
          name: basename(path, extname(path)),
          file: path,
          source: path,
          seed: 0,
          layers: maps.map(({ layer }) => layer),
        },
      ],
    },
    assets: new AssetStore({ kits }),
    problems: warnings.map((warning) => problemIn(path, "warning", "not-imported", warning)),
    kitProblems: options.autotile ? [] : painter.reader.warnings.problems("Until then, cubes stand in."),
  };
}

/** Warns of GridMap settings that are lost. Godot stores a property only if it differs from the default. */
function settingsWarning({ node, layer }: GridMap): string[] {
  const lost = ["collision_layer", "collision_mask", "physics_material", "bake_navigation"].filter((key) =>
    node.properties.has(key),
  );
  return lost.length > 0
    ? [
        `of "${layer.name}", ${lost.join(" and ")} is not carried over. Set it in a scene that inherits from the built one.`,
      ]
    : [];
}

function transformWarning({ node, layer }: GridMap): string[] {
  const moved = lineageOf(node).find(
    ({ properties }) => properties.has("transform") && String(properties.packed("transform", 1)) !== String(IDENTITY),
  );
  if (!moved) return [];
  return [
    `the transform of "${moved.name}" is not applied, so the cells of "${layer.name}" are built about the origin. Give the same transform to the built scene.`,
  ];
}

function sizeWarning({ layer, placement }: GridMap, cellSize: Vec3): string[] {
  const [own, shared] = [placement.cellSize, cellSize].map((size) => size.join(" x "));
  if (own === shared) return [];
  return [
    `a level has one cell size, so the ${own} cells of "${layer.name}" are stretched to ${shared}. Move that GridMap to a scene of its own.`,
  ];
}
