import type { FlatProject } from "../formats/flat-project.ts";
import type { PartRule } from "../level/part-rules.ts";
import type { Problem } from "../level/problem.ts";
import { problem } from "../level/problem.ts";
import type { Vec2 } from "../level/space.ts";
import type { Part } from "../parts/part.ts";
import { compileAll } from "./flat.ts";
import { type Selection, selectOnly } from "./select.ts";

/** What `build -o x.json` writes. */
export interface PartsList {
  format: 1;
  levels: {
    name: string;
    /** In pixels, as the spawn is. */
    tileSize: Vec2;
    /** At the player's feet. */
    spawn: Vec2;
    layers: { name: string; tileSize: Vec2; offset: Vec2 }[];
    parts: Part[];
  }[];
  rules: readonly PartRule[];
}

/**
 * The parts of a project's 2D levels, for any engine.
 *
 * ```ts
 * const { project } = await load(files, "cave.tmx", { parts: "platformer", cellsOnly: true });
 * for (const { kind, x, y, length } of buildParts(project).list.levels[0].parts) spawn(kind, x, y, length);
 * ```
 */
export function buildParts(
  project: FlatProject,
  options: Selection = {},
): { list: PartsList; cells: number; parts: number; problems: Problem[] } {
  const { jobs, problems } = selectOnly(
    project,
    options,
    "2D",
    "only 2D levels have parts. Name a folder for Godot, or a .glb file.",
  );
  const { levels, ...summary } = compileAll(project, jobs);
  const listed = levels.map(({ name, tileSize, spawn, layers }) => ({
    name,
    tileSize,
    spawn,
    layers: layers.map((layer) => ({ name: layer.name, tileSize: layer.tileSize, offset: layer.offset })),
    parts: layers.flatMap((layer) => layer.parts.map(({ part }) => part)),
  }));
  const unruled: Problem[] = project.parts
    ? []
    : [problem("warning", "no-part-rules", "There are no part rules, so no tile becomes a part.")];
  return {
    ...summary,
    list: { format: 1, levels: listed, rules: project.parts?.rules ?? [] },
    problems: [...problems, ...unruled, ...summary.problems],
  };
}
