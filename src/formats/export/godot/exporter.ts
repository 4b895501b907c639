import type { Problem } from "../../../base/problem.ts";
import { compileLevels2D } from "../../../compile/level-2d.ts";
import type { CompileOptions } from "../../../compile/level-3d.ts";
import { compileLevels3D } from "../../../compile/level-3d.ts";
import { checkEmpty, countCells, entityCount, ofKind, select } from "../../../compile/select.ts";
import type { Material } from "../../../geometry/material.ts";
import type { PassName } from "../../../mesh/passes/passes.ts";
import { addCost } from "../../../mesh/surface.ts";
import type { Level } from "../../../model/level.ts";
import { DEFAULT_RAIL_LAYER } from "../../../model/settings/terrain.ts";
import type { ExportedFile, Exporter } from "../exporter.ts";
import { withRole } from "../exporter.ts";
import { writeScene2D } from "./2d/scene.ts";
import { Scene3DWriter } from "./3d/scene.ts";
import { materialProblems } from "./materials/material.ts";
import { SceneContext } from "./scene-context.ts";

export interface GodotOptions extends CompileOptions {
  /** Write an editable GridMap for each layer, and their MeshLibrary, in place of merged chunks. */
  gridmap?: boolean;
  /** Label each cell with its mask: in green, or in red where the kit has no shape for it. */
  annotate?: boolean;
  /** In 2D, write plain filler as a node for each cell, in place of a TileMapLayer. */
  sprites?: boolean;
}

/** A GridMap draws and collides by itself, but it cannot hold areas. */
const passes = ({ gridmap }: GodotOptions): PassName[] =>
  gridmap
    ? ["instances", "areas", "lights", "slopeFeet"]
    : ["meshes", "instances", "colliders", "areas", "lights", "slopeFeet"];

/** Writes a Godot 4 scene for each level. */
export const godotExporter: Exporter<GodotOptions> = {
  passes,
  viewer: () => "godot",
  *export(source, options) {
    const { project, assets } = source;
    const selected = select(project, options);
    const selectionProblems = checkEmpty(project, selected);
    const context = new SceneContext(source);
    const sceneOf = (level: Level): ExportedFile["scene"] => ({ level, stem: context.stemOf(level) });
    // The 2D levels go first, since they are quick to compile, and an error in one then wastes no meshing.
    const in2D = compileLevels2D(source, ofKind(selected, "2d"));

    const cost = { triangles: 0, drawCalls: 0 };
    const materials: Material[][] = [];
    const problems: Problem[] = [];
    for (const level of compileLevels3D(
      source,
      ofKind(selected, "3d"),
      passes(options),
      { ...options, viewer: "godot" },
      problems,
    )) {
      const writer = new Scene3DWriter(level, context, options);
      for (const chunk of level.chunks) yield* withRole("chunk", writer.addChunk(chunk));
      const written = writer.finish();
      yield* withRole("resource", written.resources);
      yield { file: written.scene, role: "main", scene: sceneOf(level.level) };
      addCost(cost, written.cost);
      materials.push(written.materials);
      problems.push(...written.problems);
    }

    const terrain = {
      terrain: project.terrain ?? [],
      sheets: assets.sheets,
      railLayer: project.railLayer ?? DEFAULT_RAIL_LAYER,
    };
    for (const level of in2D.levels) {
      const files = writeScene2D(level, context, {
        artSize: project.parts?.tileSize,
        sprites: options.sprites,
        terrain,
      });
      yield* withRole("resource", files.slice(0, -1));
      yield { file: files[files.length - 1], role: "main", scene: sceneOf(level.level) };
    }
    yield* withRole("shared", context.links.copies);

    return {
      cells: countCells(selected),
      ...entityCount(selected),
      ...cost,
      problems: [
        ...selectionProblems,
        ...problems,
        ...in2D.problems,
        ...materialProblems(materials.flat(), context.links),
      ],
      ...(in2D.levels.length > 0 && { parts: in2D.parts }),
    };
  },
};
