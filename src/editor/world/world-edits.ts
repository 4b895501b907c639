import { MAX_COORDINATE, type Vec3 } from "../../base/space.ts";
import type { Cell } from "../../model/cell.ts";
import { assign } from "../../model/history.ts";
import { Layer } from "../../model/layer.ts";
import type { Level } from "../../model/level.ts";
import type { Project } from "../../model/project.ts";
import { cellsOfRect } from "../core/2d/rect.ts";
import { GroundReader } from "../core/3d/ground.ts";
import { cellsIn, type PlacedCell } from "../core/copied-cells.ts";
import type { ProjectDocument } from "../core/document.ts";
import type { Editor } from "../core/editor.ts";
import { MAX_TOOL_CELLS } from "../core/tools/tool-areas.ts";
import { addLevel } from "../levels/level-edits.ts";
import { joinRects, type MapSide, sizeOf, stripBeside } from "./layout.ts";
import { boundsOf, mapRectOf } from "./level-extents.ts";

/** Gives a level a place on the world map, or with none takes it off. */
export function placeLevel(document: ProjectDocument, level: Level, place: Vec3 | undefined): void {
  if (String(place) === String(level.place) || place?.some((part) => Math.abs(part) > MAX_COORDINATE)) return;
  const label = !place ? "Take level off the map" : level.place ? "Move level on the map" : "Put level on the map";
  document.touchAllLevels();
  document.apply(label, assign(level, "place", place));
}

/** The place at which a level lies against the east side of all the others of its kind. The first one has (0, 0, 0). */
export function freePlaceFor(project: Project, level: Level): Vec3 {
  const others = project.levels.filter((other) => other !== level && other.kind === level.kind && other.place);
  if (others.length === 0) return [0, 0, 0];
  const rects = others.map((other) => mapRectOf(project, other, other.place));
  const east = joinRects(rects)[2];
  const [left, top] = mapRectOf(project, level);
  return [east - left, 0, (rects.find((rect) => rect[2] === east)?.[1] ?? 0) - top];
}

/** How many cells far a new level continues the edge of the one that it is added beside. */
export const STRIP_DEPTH = 16;

/** The cells along one side of a level that are land, water or terrain, rather than things that stand there. */
function landAlong({ project, families, tiles }: Editor, level: Level, side: MapSide): PlacedCell[] {
  const bounds = boundsOf(project, level);
  // A new level has the project's cells, so it cannot continue those of another grid.
  if (!bounds || level.grid) return [];
  const layers = level.layers.filter(({ visible }) => visible);
  const [left, top, right, bottom] = stripBeside(mapRectOf(project, level), side, -1);
  const edge = cellsIn(layers, {
    min: [Math.min(left, right), bounds.min[1], Math.min(top, bottom)],
    max: [Math.max(left, right), bounds.max[1], Math.max(top, bottom)],
  });
  const ground = new GroundReader(families, layers);
  const isLand2D = ({ family }: Cell): boolean => {
    const rule = tiles.rules.get(family);
    return rule ? rule.collision === "solid" && !rule.scene : tiles.terrains.has(family) && !tiles.isDeck(family);
  };
  return edge.filter(({ layer, at, cell }) =>
    level.kind === "2d" ? isLand2D(cell) : ground.isNatural(layer, at) || ground.isWater(layer, at),
  );
}

/**
 * Adds a level against one side of another, with the same view, environment and layers, and opens it. It starts with a
 * strip that continues the land along that side, so that the two touch and each shows the other beyond its edge.
 */
export function addLevelBeside(editor: Editor, beside: Level, side: MapSide, onDisk: readonly string[]): void {
  const { project } = editor;
  const [x, height, z] = beside.place ?? [0, 0, 0];
  const land = landAlong(editor, beside, side);
  const depth = Math.max(1, Math.min(STRIP_DEPTH, Math.floor(MAX_TOOL_CELLS / land.length)));
  const copies = new Map(
    beside.layers.map((layer) => [layer, Object.assign(new Layer(layer.name), { height: layer.height })]),
  );
  const [left, top] = stripBeside(mapRectOf(project, beside), side, depth);
  for (const { layer, at, cell } of land) {
    const row = stripBeside([at[0], at[2], at[0] + 1, at[2] + 1], side, depth);
    for (const [column, line] of cellsOfRect(row))
      copies.get(layer)?.set([column - left, at[1], line - top], { family: cell.family });
  }
  const layers = [...copies.values()];
  let place: Vec3 = [x + left, height, z + top];
  if (land.length === 0) {
    const empty = mapRectOf(project, { ...beside, size: undefined, layers });
    const corner = stripBeside(mapRectOf(project, beside, beside.place), side, sizeOf(empty)[side % 2]);
    place = [corner[0] - empty[0], height, corner[1] - empty[1]];
  }
  const view = beside.kind === "2d" ? beside.view : undefined;
  addLevel(editor.document, view, onDisk, { layers, place, environment: beside.environment });
}
