import { computed, signal } from "@preact/signals";
import type { Problem } from "../../base/problem.ts";
import { boundsOfLayer } from "../../compile/world.ts";
import type { Layer } from "../../model/layer.ts";
import { terrainGridProblems } from "../../resolve/2d/terrain-grid-problems.ts";
import { type CellRect, cornersOf, growRect, rectAround, rectOfBox, transformedRect } from "../core/2d/rect.ts";
import type { Editor } from "../core/editor.ts";
import { WalkChecker } from "../terrain/walk-checker.ts";
import { publish } from "../workspace/view.ts";
import type { Art2D } from "./art.ts";
import { SceneKeeper } from "./scene-keeper.ts";

/** What is worked out from the open 2D level and kept up to date as it is edited: its scene, counts and problems. */
export class LiveLevel2D extends SceneKeeper {
  readonly counts = signal({ cells: 0, parts: 0 });
  readonly walkChecker: WalkChecker;
  readonly problems = computed((): Problem[] => [...this.ruleProblems.value, ...this.walkChecker.problems.value]);
  private readonly ruleProblems = signal<Problem[]>([]);

  constructor(editor: Editor, art: Art2D) {
    super(editor, art);
    this.walkChecker = new WalkChecker(editor.document, editor.tiles);
  }

  /** Takes in the latest changes, and returns the keys of the cells that may look different. */
  update(): Map<Layer, number[]> {
    const { project, level2D: level, shownLayers } = this.editor.document;
    const touched = this.follow(level);
    publish(this.counts, this.parts.counts);
    publish(
      this.ruleProblems,
      level ? [...this.parts.problems(project, level), ...terrainGridProblems(this.editor, level, shownLayers)] : [],
    );
    return touched;
  }

  /** The rectangle of the plane around all that is painted or placed, if anything is. */
  bounds(): CellRect | undefined {
    const { grids, all } = this.entities;
    const painted = [...this.parts.layers.keys()].flatMap((layer) => {
      const [grid, box] = [grids.ofCells(layer), boundsOfLayer(layer)];
      const size = layer.style.image?.region?.slice(2) ?? this.art.sheets.get(layer.style.image?.path)?.size;
      const image = size && transformedRect(grid.matrix, [0, 0, size[0], size[1]]);
      return [box && grid.rectOf(rectOfBox(box)), image].flatMap((rect) => (rect ? cornersOf(rect) : []));
    });
    const places = all.within().flatMap(({ at, picture, frame }) => (picture ? frame : [at]));
    if (painted.length + places.length === 0) return undefined;
    return growRect(rectAround([...painted, ...places]), Number(painted.length === 0));
  }
}
