import type { FlatProject } from "../../assets/store.ts";
import { concatenate } from "../../base/bytes.ts";
import type { OutputFile } from "../../base/files.ts";
import { distinctNames, fileStem } from "../../base/names.ts";
import { type BakedLevel, surfacesIn } from "../../compile/baked.ts";
import type { ChunkProducts } from "../../compile/chunk-cache.ts";
import { compileLevels2D } from "../../compile/level-2d.ts";
import { type Baked, type BakeOptions, bake } from "../../compile/level-3d.ts";
import { checkEmpty, select, selectOnly } from "../../compile/select.ts";
import type { Material } from "../../geometry/material.ts";
import type { Project, View } from "../../model/project.ts";
import { DEFAULT_RAIL_LAYER } from "../../model/settings/terrain.ts";
import { PlainSlices } from "./gltf/plain-slices.ts";
import { writeGlb } from "./gltf/write.ts";
import { AssetLinks } from "./godot/2d/links.ts";
import { writeScene2D } from "./godot/2d/scene.ts";
import { writeScene } from "./godot/3d/scene.ts";
import { materialProblems } from "./godot/materials/material.ts";

export interface BuildSummary extends Omit<Baked, "levels"> {
  /** How many the 2D levels have, if there are any. */
  parts?: number;
}

export interface GlbOptions extends BakeOptions {
  /** Add a `-colonly` node to each chunk. */
  colliders?: boolean;
}

export const glbProducts = ({ colliders = false }: GlbOptions): ChunkProducts => ({ collision: colliders });

/**
 * A project as one binary glTF file.
 *
 * ```ts
 * const { glb, triangles } = buildGlb(project, { kit: "cube" });
 * ```
 */
export function buildGlb(project: Project, options: GlbOptions = {}): BuildSummary & { glb: Uint8Array } {
  const { pieces, ...summary } = buildGlbPieces(project, options);
  return { ...summary, glb: concatenate(pieces) };
}

/** For writing straight to a disk, with no second copy in memory. */
export function buildGlbPieces(project: Project, options: GlbOptions): BuildSummary & { pieces: Uint8Array[] } {
  const plain = new PlainSlices();
  const { jobs, problems } = selectOnly(
    project,
    options,
    "3D",
    "a GLB file holds only 3D levels. Name a folder for Godot, or a .json file.",
  );
  const { levels, ...summary } = bake(
    project,
    jobs,
    { ...glbProducts(options), split: (surface) => plain.split(surface) },
    options,
  );
  return { ...summary, problems: [...problems, ...summary.problems], pieces: writeGlb(levels) };
}

export interface GodotOptions extends BakeOptions {
  /** An editable GridMap a layer, and their MeshLibrary, in place of merged chunks. */
  gridmap?: boolean;
  /** Label each cell with its mask: in green, or in red where the kit has no shape for it. */
  annotate?: boolean;
  /** In 2D, a node for each cell of plain filler, in place of a TileMapLayer. */
  sprites?: boolean;
}

export const godotProducts = ({ gridmap }: GodotOptions): ChunkProducts => ({ collision: true, gridmap });

export interface GodotScene {
  level: string;
  /** Left out for a 3D level. */
  view?: View;
  /** The scene is `<stem>.tscn`, and its other files lie in `<stem>/`. */
  stem: string;
  files: OutputFile[];
}

export interface GodotBuild extends BuildSummary {
  scenes: GodotScene[];
  /** The images, scenes and scripts that the 2D scenes share. */
  assets: OutputFile[];
}

/** The name of each level's scene, without `.tscn`. */
export const sceneStems = ({ levels }: Project): string[] =>
  distinctNames(
    levels.map(({ name }) => name),
    fileStem,
  );

/** A project as Godot 4 scenes, one a level. */
export function buildGodot(project: FlatProject, options: GodotOptions = {}): GodotBuild {
  const { annotate, sprites } = options;
  const jobs = select(project, options);
  const problems = checkEmpty(project, jobs);
  const flat = compileLevels2D(
    project,
    jobs.filter(({ level }) => level.view),
  );
  const { levels, ...summary } = bake(
    project,
    jobs.filter(({ level }) => !level.view),
    { ...godotProducts(options), annotate },
    options,
  );
  const names = project.levels.map(({ name }) => name);
  const stems = sceneStems(project);
  const links = new AssetLinks(project.assets);
  const terrain = {
    terrain: project.terrain ?? [],
    sheets: project.sheets ?? new Map(),
    railLayer: project.railLayer ?? DEFAULT_RAIL_LAYER,
  };
  const scenes = [...levels, ...flat.levels]
    .sort((a, b) => names.indexOf(a.name) - names.indexOf(b.name))
    .map((level): GodotScene => {
      const stem = stems[names.indexOf(level.name)];
      if (!("view" in level)) return { level: level.name, stem, files: writeScene(level, stem) };
      const files = writeScene2D(level, stem, links, { artSize: project.parts?.tileSize, sprites, terrain });
      return { level: level.name, view: level.view, stem, files };
    });
  problems.push(...summary.problems, ...flat.problems, ...materialProblems(levels.flatMap(materialsOf)));
  return {
    ...summary,
    cells: summary.cells + flat.cells,
    ...(flat.levels.length > 0 && { parts: flat.parts }),
    problems,
    scenes,
    assets: [...links.copies],
  };
}

function materialsOf({ chunks, grid }: BakedLevel): Material[] {
  return grid ? grid.items.materials() : surfacesIn(chunks).map(({ material }) => material);
}
