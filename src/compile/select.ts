import { errorOf, type Problem, ProblemError, problemIn, quoteAll, throwOnError } from "../base/problem.ts";
import type { Layer } from "../model/layer.ts";
import type { Level, LevelKind } from "../model/level.ts";
import { checkSizes, type Project } from "../model/project.ts";

export interface Selection {
  /** Only the level of this name. */
  level?: string;
  /** Only the layers of this name, even if they are hidden. In a Godot scene it may also name a tile map node. */
  layer?: string;
  /** Include hidden layers too. */
  all?: boolean;
}

/** A level, and those of its layers that are wanted. */
export interface SelectedLevel<L extends Level = Level> {
  level: L;
  layers: Layer[];
  /** Whether the hidden layers of all levels are wanted. */
  withHidden?: boolean;
}

/**
 * Selects the levels and layers to build. Every exporter starts here, so this also refuses a project with impossible
 * sizes.
 */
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
        layers: level.layers.flatMap((layer) =>
          layer.visible || all || level.imported?.hidden ? layer : (layer.whileHidden ?? []),
        ),
        withHidden: all,
      }));
  }
  const selected = chosen.flatMap((level) => {
    const layers = level.layers.filter(({ name }) => name === layerName);
    if (level.imported && level.name === layerName)
      return { level, layers: layers.length > 0 ? layers : [...level.layers] };
    return layers.length > 0 ? { level, layers } : [];
  });
  if (selected.length === 0)
    throw noSuch(
      "layer",
      layerName,
      chosen.flatMap((level) => level.layers),
    );
  return selected;
}

function noSuch(what: string, name: string, all: readonly { name: string }[]): ProblemError {
  const names = quoteAll([...new Set(all.map((item) => item.name))]);
  return errorOf("unknown-name", `There is no ${what} "${name}". Use one of ${names}.`);
}

export const isEmpty = ({ layers }: { layers: readonly Layer[] }): boolean =>
  layers.every(({ count, objects, entities, style }) => count + objects.length + entities.size === 0 && !style.image);

/** Warns of each level with nothing to build, and throws if that is all of them. */
export function checkEmpty({ levels }: Project, selected: readonly SelectedLevel[]): Problem[] {
  const severity = selected.every(isEmpty) ? "error" : "warning";
  const empty = selected.length > 0 ? selected.filter(isEmpty).map(({ level }) => level) : levels;
  const problems = empty.map(({ name, file, layers }): Problem => {
    const hasHiddenCells = layers.some((layer) => !layer.visible && layer.count > 0);
    const message = `level "${name}" has no cells to build. ${hasHiddenCells ? "Show a hidden layer." : "Paint some, or place an entity."}`;
    return { ...problemIn(file, severity, hasHiddenCells ? "hidden-level" : "empty-level", message), level: name };
  });
  if (severity === "error") throw new ProblemError(problems);
  return problems;
}

type LevelOfKind<Kind extends LevelKind> = Extract<Level, { kind: Kind }>;

export const ofKind = <Kind extends LevelKind>(
  levels: readonly SelectedLevel[],
  kind: Kind,
): SelectedLevel<LevelOfKind<Kind>>[] =>
  levels.filter((selected): selected is SelectedLevel<LevelOfKind<Kind>> => selected.level.kind === kind);

export const countCells = (levels: readonly SelectedLevel[]): number =>
  levels.flatMap(({ layers }) => layers).reduce((sum, { count }) => sum + count, 0);

/** Selects levels for an output that holds only one kind. The others are left out with a warning, unless they are all there is. */
export function selectOnly<Kind extends LevelKind>(
  project: Project,
  options: Selection,
  kind: Kind,
  reason: string,
): { levels: SelectedLevel<LevelOfKind<Kind>>[]; problems: Problem[] } {
  const all = select(project, options);
  const levels = ofKind(all, kind);
  const severity = levels.length > 0 ? "warning" : "error";
  const problems = all
    .filter(({ level }) => level.kind !== kind)
    .map(({ level: { name, file } }) => ({
      ...problemIn(file, severity, "level-left-out", `level "${name}" is left out, since ${reason}`),
      level: name,
    }));
  throwOnError(problems);
  return { levels, problems: [...problems, ...checkEmpty(project, levels)] };
}

/** Counts the placed entities, for a summary. It says nothing if there is none. */
export function entityCount(levels: readonly SelectedLevel[]): { entities?: number } {
  const entities = levels.flatMap(({ layers }) => layers).reduce((sum, layer) => sum + layer.entities.size, 0);
  return entities > 0 ? { entities } : {};
}
