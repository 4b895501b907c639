import { computed, signal } from "@preact/signals";
import type { Problem } from "../../base/problem.ts";
import { type CellRect, cornersOf, growRect, rectAround } from "../core/2d/rect.ts";
import type { Editor } from "../core/editor.ts";
import { WalkChecker } from "../terrain/walk-checker.ts";
import { publish } from "../workspace/view.ts";
import type { Art2D } from "./art.ts";
import { SceneKeeper } from "./scene-keeper.ts";

/** What is worked out from the open 2D level and kept up to date as it is edited: its scene, counts and problems. */
export class LiveLevel2D extends SceneKeeper {
  readonly counts = signal({ cells: 0, parts: 0 });
  readonly walkChecker: WalkChecker;
  readonly problems = computed((): Problem[] => [
    ...this.ruleProblems.value,
    ...this.walkChecker.result.value.problems,
  ]);
  private readonly ruleProblems = signal<Problem[]>([]);

  constructor(editor: Editor, art: Art2D) {
    super(editor, art);
    this.walkChecker = new WalkChecker(editor.document, editor.tiles);
  }

  /** Takes in the latest changes, and returns the keys of the cells that may look different. */
  update(): number[] {
    const { project, level2D: level } = this.editor.document;
    const touched = this.follow(level);
    publish(this.counts, this.parts.counts);
    publish(this.ruleProblems, level ? this.parts.problems(project, level) : []);
    return touched;
  }

  /** The rectangle around all that is painted or placed, if anything is. */
  bounds(): CellRect | undefined {
    const painted = this.parts.bounds();
    const places = this.entities.all.within().map(({ at }) => at);
    if (places.length === 0) return painted;
    return painted ? rectAround([...cornersOf(painted), ...places]) : growRect(rectAround(places), 1);
  }
}
