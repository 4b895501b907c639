import { errorOf, type Problem, ProblemError, problemIn, quoteAll, throwOnError } from "../base/problem.ts";
import type { Layer } from "../model/layer.ts";
import { checkSizes, type Level, type Project } from "../model/project.ts";

export interface Selection {
  /** Only the level of this name. */
  level?: string;
  /** Only layers of this name, hidden or not; or else that tile map node of a Godot scene. */
  layer?: string;
  /** Hidden layers too. */
  all?: boolean;
}

/** A level, and those of its layers that are wanted. */
export interface SelectedLevel {
  level: Level;
  layers: Layer[];
}

/** The levels and layers to build. Every builder starts here, so this also refuses a project with impossible sizes. */
export function select(project: Project, { level: levelName, layer: layerName, all }: Selection): SelectedLevel[] {
  checkSizes(project);
  const { levels } = project;
  const chosen = levels.filter(({ name }) => levelName === undefined || name === levelName);
  if (levelName !== undefined && chosen.length === 0) throw noSuch("level", levelName, levels);
  if (layerName === undefined) {
    return chosen
      .filter((level) => all || levelName !== undefined || !level.imported?.hidden)
      .map((level) => ({
        level,
        layers: level.layers.filter(({ visible }) => visible || all || level.imported?.hidden),
      }));
  }
  const jobs = chosen.flatMap((level) => {
    const layers = level.layers.filter(({ name }) => name === layerName);
    if (level.imported && level.name === layerName)
      return { level, layers: layers.length > 0 ? layers : [...level.layers] };
    return layers.length > 0 ? { level, layers } : [];
  });
  if (jobs.length === 0)
    throw noSuch(
      "layer",
      layerName,
      chosen.flatMap((level) => level.layers),
    );
  return jobs;
}

function noSuch(what: string, name: string, all: readonly { name: string }[]): ProblemError {
  const names = quoteAll([...new Set(all.map((item) => item.name))]);
  return errorOf("unknown-name", `There is no ${what} "${name}". Use one of ${names}.`);
}

const isEmpty = ({ layers }: SelectedLevel): boolean =>
  layers.every(({ count, imported }) => count === 0 && !imported?.objects.length);

/** Warns of each level with nothing to build, and throws if that is all of them. */
export function checkEmpty({ levels }: Project, jobs: readonly SelectedLevel[]): Problem[] {
  const severity = jobs.every(isEmpty) ? "error" : "warning";
  const empty = jobs.length > 0 ? jobs.filter(isEmpty).map(({ level }) => level) : levels;
  const problems = empty.map(({ name, file, layers }): Problem => {
    const hasHiddenCells = layers.some((layer) => !layer.visible && layer.count > 0);
    const message = `level "${name}" has no cells to build. ${hasHiddenCells ? "Show a hidden layer." : "Paint some."}`;
    return { ...problemIn(file, severity, hasHiddenCells ? "hidden-level" : "empty-level", message), level: name };
  });
  if (severity === "error") throw new ProblemError(problems);
  return problems;
}

/** For an output that holds one kind of level. Others are left out with a warning, unless there are no more. */
export function selectOnly(
  project: Project,
  options: Selection,
  kind: "2D" | "3D",
  reason: string,
): { jobs: SelectedLevel[]; problems: Problem[] } {
  const all = select(project, options);
  const jobs = all.filter(({ level }) => (level.view ? "2D" : "3D") === kind);
  const problems = all
    .filter((job) => !jobs.includes(job))
    .map(({ level: { name, file } }) => ({
      ...problemIn(
        file,
        jobs.length > 0 ? "warning" : "error",
        "level-left-out",
        `level "${name}" is left out, since ${reason}`,
      ),
      level: name,
    }));
  throwOnError(problems);
  return { jobs, problems: [...problems, ...checkEmpty(project, jobs)] };
}

/** Those of 3D levels. */
export const solidJobs = (project: Project, options: Selection): SelectedLevel[] =>
  select(project, options).filter(({ level }) => !level.view);
