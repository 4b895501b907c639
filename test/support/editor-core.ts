import { Editor } from "../../src/editor/core/editor.ts";
import { load } from "../../src/index.ts";
import { toModel } from "../../src/library/project.ts";
import { diskFiles } from "../../src/node/index.ts";
import { LAWN } from "./editor-levels.ts";
import { layerFrom, projectOf } from "./levels.ts";

/** A level's cells as "x,y,z" to "family", with any turn and pin after it. */
function cellsOf({ layers }) {
  const cells = {};
  for (const layer of layers) {
    layer.forEach((at, cell) => {
      cells[at.join()] = [cells[at.join()], Object.values(cell).join(" ")].filter(Boolean).join(" + ");
    });
  }
  return cells;
}

/**
 * The editor's core, worked as the mouse works it. A place is `[x, y]` in a 2D level. In a 3D level it is `[x, y, z]`,
 * and means the top of that cell, or the grid above it if it is empty.
 */
export class Driver {
  constructor(libraryProject) {
    const { project, assets } = toModel(libraryProject);
    this.editor = new Editor(project, assets);
    this.original = cellsOf(this.editor.level);
  }

  pointerAt(place) {
    const cell = place.length === 2 ? [place[0], 0, place[1]] : place;
    const up = place.length - 2;
    const layer = this.editor.document.shownLayers.findLast((each) => each.get(cell));
    return {
      hit: layer && { layer, cell, normal: [0, up, 0] },
      place: [cell[0], cell[1] + up, cell[2]],
      follow: (from, later) => [from[0] + later.place[0] - cell[0], from[1], from[2] + later.place[2] - cell[2]],
    };
  }

  use(tool) {
    this.editor.chooseTool(tool);
  }

  /** Presses at the first place, and moves through the others. Returns the drag, which is still to be released. */
  press(path, begin = this.editor.tool.value.press) {
    const drag = begin(this.editor, this.pointerAt(path[0]));
    for (const place of path) drag?.move(this.pointerAt(place));
    return drag;
  }

  drag(...path) {
    this.press(path)?.release();
  }

  click(place) {
    this.drag(place);
  }

  open(name) {
    this.editor.document.open(this.editor.project.levels.find((level) => level.name === name));
  }

  /** How the first level differs from the one that was drawn. A cell that is gone is null. */
  get changes() {
    const now = cellsOf(this.editor.project.levels[0]);
    const places = Object.keys({ ...this.original, ...now }).filter((at) => now[at] !== this.original[at]);
    return Object.fromEntries(places.map((at) => [at, now[at] ?? null]));
  }

  /** The last thing that the person was told. */
  get told() {
    return this.editor.notices.shown.value.get("info")?.text;
  }
}

/** Opens a level that is drawn as text. `prepare` may change the project first. */
export function edit(floors = LAWN, prepare = (_project) => {}) {
  const project = projectOf(layerFrom(floors));
  prepare(project);
  return new Driver(project);
}

/** Opens a project with its sheets, so that it can be compiled too. */
export async function editFolder(folder, prepare = (_project) => {}) {
  const { project } = await load(diskFiles, folder);
  prepare(project);
  return new Driver(project);
}

export async function editVillage(prepare = (_project) => {}) {
  const { project } = await load(diskFiles, "examples/village", { cellsOnly: true });
  prepare(project);
  return new Driver(project);
}
