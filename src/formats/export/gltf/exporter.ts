import type { Viewer } from "../../../assets/kits/family-material.ts";
import type { ProjectWithAssets } from "../../../assets/store.ts";
import type { Problem } from "../../../base/problem.ts";
import { mapVec3, type Vec3 } from "../../../base/space.ts";
import { tiltedFrameOf } from "../../../compile/bakes.ts";
import { isBlank } from "../../../compile/chunk-compiler.ts";
import { projectFormat } from "../../../compile/format-needed.ts";
import type { CompiledLevel3D, CompileOptions } from "../../../compile/level-3d.ts";
import { compileLevels3D } from "../../../compile/level-3d.ts";
import { countCells, entityCount, type SelectedLevel, selectOnly } from "../../../compile/select.ts";
import { dot } from "../../../geometry/vector.ts";
import type { FamilyArea } from "../../../mesh/passes/areas.ts";
import type { PassName } from "../../../mesh/passes/passes.ts";
import { addCost, type Cost, costOf } from "../../../mesh/surface.ts";
import type { Frame, Level3D } from "../../../model/level.ts";
import type { Project } from "../../../model/project.ts";
import type { Exporter } from "../exporter.ts";
import { sceneStems } from "../godot/scene-context.ts";
import { GameNodes, levelExtras } from "./game-nodes.ts";
import { withGroundLikeness } from "./ground-likeness.ts";
import { InstanceNodes } from "./instance-nodes.ts";
import { PlainSlices } from "./plain-slices.ts";
import { GltfWriter, INSTANCING, packGlb, unlessEmpty, withoutHints } from "./write.ts";

export interface GlbOptions extends CompileOptions {
  /** Add a `-colonly` node to each chunk. */
  colliders?: boolean;
  /**
   * Add the entities, the spawn, the areas and the level's settings. By default they are added if the project uses
   * anything of format 2, so that the file of a format 1 project stays as it is.
   */
  game?: boolean;
  /**
   * When this is false, instanced families are copied into their chunks' meshes, for a reader that does not know
   * `EXT_mesh_gpu_instancing`.
   */
  instancing?: boolean;
}

const viewer = ({ instancing = true }: GlbOptions): Viewer => (instancing ? "instancing" : "other");

const isForGame = ({ game }: GlbOptions, project: Project): boolean => game ?? projectFormat(project) > 1;

function passes(options: GlbOptions, project: Project): PassName[] {
  const names: PassName[] = ["meshes", "instances", "lights"];
  if (isForGame(options, project)) names.push("areas");
  if (options.colliders) names.push("colliders");
  return names;
}

/** In the name of the output, this stands for a level's name. Each level is then a file of its own. */
const EACH_LEVEL = "{level}";

const MANY_SCENES = `Each level is a scene of this file, and Godot and Unity import only the first. For a file a level, put ${EACH_LEVEL} in the name, as in "${EACH_LEVEL}.glb".`;

const HAS_INSTANCES = `The file has instances (${INSTANCING}), which three.js and Blender read. Godot's importer shows only one of each model in a chunk, so turn instancing off for it, or build a Godot scene.`;

/** The 3D levels as binary glTF, with a scene for each level and a node for each chunk and each entity. */
export const glbExporter: Exporter<GlbOptions> = {
  ending: ".glb",
  passes,
  viewer,
  *export(source, options, fileName) {
    const reason = "a GLB file holds only 3D levels. Name a folder for Godot, or a .json file.";
    const { levels, problems } = selectOnly(source.project, options, "3d", reason);
    const cost = { triangles: 0, drawCalls: 0 };
    const stems = new Map(sceneStems(source.project).map((stem, index) => [source.project.levels[index].name, stem]));
    const groups = fileName.includes(EACH_LEVEL) ? levels.map((level) => [level]) : [levels];
    const notes = new Set(groups.some((group) => group.length > 1) ? [MANY_SCENES] : []);
    for (const group of groups) {
      const path = fileName.replaceAll(EACH_LEVEL, () => stems.get(group[0].level.name) as string);
      yield { file: { path, content: packLevels(source, group, options, { cost, problems, notes }) }, role: "main" };
    }
    // What is wrong with the project as a whole is found again for each file.
    const distinct = [...new Map(problems.map((problem) => [JSON.stringify(problem), problem])).values()];
    return {
      cells: countCells(levels),
      ...entityCount(levels),
      ...cost,
      ...(notes.size > 0 && { notes: [...notes] }),
      problems: distinct,
    };
  },
};

/** Returns the pieces of one file, and adds to the cost, the problems and the notes of the whole build. */
function packLevels(
  source: ProjectWithAssets,
  levels: readonly SelectedLevel<Level3D>[],
  options: GlbOptions,
  { cost, problems, notes }: { cost: Cost; problems: Problem[]; notes: Set<string> },
): Uint8Array[] {
  const [writer, slices] = [new GltfWriter(), new PlainSlices()];
  const gameNodes = new GameNodes(writer);
  const instanceNodes = new InstanceNodes(writer, slices);
  const forViewer = { ...options, viewer: viewer(options) };
  const game = isForGame(options, source.project);
  const scenes: object[] = [];
  const written: { level: CompiledLevel3D; children: number[]; areas: FamilyArea[] }[] = [];
  for (const level of compileLevels3D(source, levels, passes(options, source.project), forViewer, problems)) {
    const [children, areas]: [number[], FamilyArea[]] = [[], []];
    for (const compiled of level.chunks) {
      areas.push(...(compiled.areas ?? []));
      if (isBlank({ ...compiled, areas: [] })) continue;
      const meshes = slices.splitMeshes(withGroundLikeness(compiled.meshes ?? [], level.cellSize));
      addCost(cost, costOf(meshes.flatMap(({ surfaces }) => surfaces)));
      children.push(writer.chunk({ ...compiled, meshes }, level, instanceNodes.of(compiled, level)));
    }
    children.push(...gameNodes.ofModels(level));
    addCost(cost, costOf(level.modelNodes.flatMap(({ parts }) => parts.flatMap(({ mesh }) => mesh.surfaces))));
    const navmesh = level.navmesh();
    const tilted = tiltedFrameOf(level.level);
    if (navmesh?.indices.length) children.push(writer.navmesh(navmesh, tilted && matrixOf(inverseOf(tilted))));
    const { name, frame } = level.level;
    const matrix = frame && matrixOf(frame);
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
  // A GLB's JSON comes before its binary data, so the file can be written only now. Its pieces are the meshes' own arrays.
  problems.push(...writer.problems());
  addCost(cost, instanceNodes.cost);
  if (writer.usedExtensions.has(INSTANCING)) notes.add(HAS_INSTANCES);
  return packGlb(writer, scenes);
}

const matrixOf = (frame: Frame): number[] => frame.flatMap((column, index) => [...column, Number(index === 3)]);

/** A frame only turns and moves, so its axes are inverted by transposing them. */
function inverseOf(frame: Frame): Frame {
  const row = (index: number): Vec3 => mapVec3((axis) => frame[axis][index]);
  return [row(0), row(1), row(2), mapVec3((axis) => -dot(frame[axis], frame[3]))];
}
