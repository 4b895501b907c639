import type { Problem } from "../../../base/problem.ts";
import { isBlank } from "../../../compile/chunk-compiler.ts";
import { projectFormat } from "../../../compile/format-needed.ts";
import type { CompiledLevel3D, CompileOptions } from "../../../compile/level-3d.ts";
import { compileLevels3D } from "../../../compile/level-3d.ts";
import { countCells, entityCount, selectOnly } from "../../../compile/select.ts";
import type { FamilyArea } from "../../../mesh/passes/areas.ts";
import type { PassName } from "../../../mesh/passes/passes.ts";
import { addCost, costOf } from "../../../mesh/surface.ts";
import type { Project } from "../../../model/project.ts";
import type { Exporter } from "../exporter.ts";
import { GameNodes, levelExtras } from "./game-nodes.ts";
import { PlainSlices } from "./plain-slices.ts";
import { GltfWriter, packGlb, unlessEmpty, withoutHints } from "./write.ts";

export interface GlbOptions extends CompileOptions {
  /** Add a `-colonly` node to each chunk. */
  colliders?: boolean;
  /**
   * Add the entities, the spawn, the areas and the level's settings. By default they are added if the project uses
   * anything of format 2, so that the file of a format 1 project stays as it is.
   */
  game?: boolean;
}

const isForGame = ({ game }: GlbOptions, project: Project): boolean => game ?? projectFormat(project) > 1;

function passes(options: GlbOptions, project: Project): PassName[] {
  const names: PassName[] = ["meshes"];
  if (isForGame(options, project)) names.push("areas");
  if (options.colliders) names.push("colliders");
  return names;
}

/** All 3D levels as one binary glTF file, with a scene for each level and a node for each chunk and each entity. */
export const glbExporter: Exporter<GlbOptions> = {
  ending: ".glb",
  passes,
  *export(source, options, fileName) {
    const reason = "a GLB file holds only 3D levels. Name a folder for Godot, or a .json file.";
    const { levels, problems: selectionProblems } = selectOnly(source.project, options, "3d", reason);
    const [writer, slices] = [new GltfWriter(), new PlainSlices()];
    const gameNodes = new GameNodes(writer);
    const game = isForGame(options, source.project);
    const cost = { triangles: 0, drawCalls: 0 };
    const problems: Problem[] = [];
    const scenes: object[] = [];
    const written: { level: CompiledLevel3D; children: number[]; areas: FamilyArea[] }[] = [];
    for (const level of compileLevels3D(source, levels, passes(options, source.project), options, problems)) {
      const [children, areas]: [number[], FamilyArea[]] = [[], []];
      for (const compiled of level.chunks) {
        areas.push(...(compiled.areas ?? []));
        if (isBlank({ ...compiled, areas: [] })) continue;
        const meshes = slices.splitMeshes(compiled.meshes ?? []);
        addCost(cost, costOf(meshes.flatMap(({ surfaces }) => surfaces)));
        children.push(writer.chunk({ ...compiled, meshes }, level.data));
      }
      children.push(...gameNodes.ofModels(level));
      addCost(cost, costOf(level.modelNodes.flatMap(({ parts }) => parts.flatMap(({ mesh }) => mesh.surfaces))));
      const navmesh = level.navmesh();
      if (navmesh?.indices.length) children.push(writer.navmesh(navmesh));
      const { name, frame } = level.level;
      const matrix = frame?.flatMap((column, index) => [...column, Number(index === 3)]);
      const families = level.data.size > 0 ? { families: Object.fromEntries(level.data) } : undefined;
      const extras = game ? { ...families, ...levelExtras(source.project, level) } : families;
      const root = writer.node({
        name: withoutHints(name),
        matrix,
        children: game ? children : unlessEmpty(children),
        extras,
      });
      scenes.push({ name, nodes: [root] });
      if (game) written.push({ level, children, areas });
    }
    // Each level's node gets these children after the chunks of all levels, so that an entity changes no chunk's index.
    for (const { level, children, areas } of written) children.push(...gameNodes.of(level, areas));
    // A GLB's JSON comes before its binary data, so the file can be written only now. Its pieces are the meshes' own
    // arrays.
    yield { file: { path: fileName, content: packGlb(writer, scenes) }, role: "main" };
    return {
      cells: countCells(levels),
      ...entityCount(levels),
      ...cost,
      problems: [...selectionProblems, ...problems],
    };
  },
};
