import type { Problem } from "../../../base/problem.ts";
import { isBlank } from "../../../compile/chunk-compiler.ts";
import type { CompileOptions } from "../../../compile/level-3d.ts";
import { compileLevels3D } from "../../../compile/level-3d.ts";
import { countCells, selectOnly } from "../../../compile/select.ts";
import type { PassName } from "../../../mesh/passes/passes.ts";
import { addCost, costOf } from "../../../mesh/surface.ts";
import type { Exporter } from "../exporter.ts";
import { PlainSlices } from "./plain-slices.ts";
import { GltfWriter, packGlb } from "./write.ts";

export interface GlbOptions extends CompileOptions {
  /** Add a `-colonly` node to each chunk. */
  colliders?: boolean;
}

const passes = ({ colliders }: GlbOptions): PassName[] => (colliders ? ["meshes", "collider"] : ["meshes"]);

/** All 3D levels as one binary glTF file, with a scene for each level and a node for each chunk. */
export const glbExporter: Exporter<GlbOptions> = {
  ending: ".glb",
  passes,
  *export(source, options, fileName) {
    const reason = "a GLB file holds only 3D levels. Name a folder for Godot, or a .json file.";
    const { levels, problems: selectionProblems } = selectOnly(source.project, options, "3d", reason);
    const [writer, slices] = [new GltfWriter(), new PlainSlices()];
    const cost = { triangles: 0, drawCalls: 0 };
    const problems: Problem[] = [];
    const scenes: object[] = [];
    for (const { level, data, chunks } of compileLevels3D(source, levels, passes(options), options, problems)) {
      const nodes: number[] = [];
      for (const compiled of chunks) {
        if (isBlank(compiled)) continue;
        const meshes = slices.splitMeshes(compiled.meshes ?? []);
        addCost(cost, costOf(meshes.flatMap(({ surfaces }) => surfaces)));
        nodes.push(writer.chunk({ ...compiled, meshes }, data));
      }
      scenes.push(writer.levelScene(level.name, nodes, data));
    }
    // A GLB's JSON comes before its binary data, so the file can be written only now. Its pieces are the meshes' own
    // arrays.
    yield { file: { path: fileName, content: packGlb(writer, scenes) }, role: "main" };
    return { cells: countCells(levels), ...cost, problems: [...selectionProblems, ...problems] };
  },
};
