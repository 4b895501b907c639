import { computed, signal } from "@preact/signals";
import type { Problem } from "../../base/problem.ts";
import type { Level2D } from "../../model/level.ts";
import { LevelParts } from "../core/2d/level-parts.ts";
import { TerrainCache } from "../core/2d/terrain-cache.ts";
import type { Editor } from "../core/editor.ts";
import { Memo } from "../core/memo.ts";
import { WalkChecker } from "../terrain/walk-checker.ts";
import { publish } from "../workspace/view.ts";
import type { Art2D } from "./art.ts";
import type { Scene2D } from "./drawing/scene.ts";

/**
 * What is worked out from the open 2D level and kept up to date as it is edited: its parts, tiles, counts and problems.
 */
export class LiveLevel2D {
  readonly parts = new LevelParts();
  readonly counts = signal({ cells: 0, parts: 0 });
  readonly walkChecker: WalkChecker;
  readonly problems = computed((): Problem[] => [
    ...this.ruleProblems.value,
    ...this.walkChecker.result.value.problems,
  ]);
  private readonly ruleProblems = signal<Problem[]>([]);
  private readonly editor: Editor;
  private readonly art: Art2D;
  private readonly terrain = new Memo<TerrainCache>();

  constructor(editor: Editor, art: Art2D) {
    this.editor = editor;
    this.art = art;
    this.walkChecker = new WalkChecker(editor.document, editor.tiles);
  }

  /** Takes in the latest changes, and returns the keys of the cells that may look different. */
  update(): number[] {
    const { document, tiles } = this.editor;
    const level = document.level2D;
    const touched = this.parts.follow(level ? document.shownLayers : [], tiles.rules, tiles.terrains);
    this.terrain.last?.outdate(touched);
    publish(this.counts, this.parts.counts);
    publish(this.ruleProblems, level ? this.parts.problems(document.project, level) : []);
    return touched;
  }

  /** All terrain is tiled again when anything but cells has changed it. That includes which heights have decks. */
  sceneOf(level: Level2D): Scene2D {
    const { editor } = this;
    const { terrains, rules, tileSize } = editor.tiles;
    const { layers } = this.parts;
    const inputs = [
      ...[terrains, rules, tileSize, editor.assets.sheets, this.art.sheets.revision, level.seed, level.view],
      ...[...layers].flatMap(([{ height }, parts]) => [parts, height, parts.terrain.count > 0, parts.decks.count > 0]),
    ];
    return { layers, terrain: this.terrain.get(inputs, () => new TerrainCache(editor, level, [...layers.keys()])) };
  }
}
