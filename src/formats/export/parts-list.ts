import type { FlatProject } from "../../assets/store.ts";
import type { Problem } from "../../base/problem.ts";
import { problem } from "../../base/problem.ts";
import type { Vec2 } from "../../base/space.ts";
import { compileLevels2D } from "../../compile/level-2d.ts";
import { type Selection, selectOnly } from "../../compile/select.ts";
import type { PartRule } from "../../model/settings/part-rules.ts";
import type { Part } from "../../resolve/parts/part.ts";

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
  const { levels, ...summary } = compileLevels2D(project, jobs);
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
