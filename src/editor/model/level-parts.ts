import { getOrInsert } from "../../base/collections.ts";
import type { Problem } from "../../base/problem.ts";
import { type Box, cellOfKey, type Vec2 } from "../../base/space.ts";
import { noRuleProblem } from "../../compile/no-rule-problem.ts";
import type { Layer } from "../../model/layer.ts";
import type { Level } from "../../model/level.ts";
import type { Project } from "../../model/project.ts";
import { LiveParts, type Rules, type Terrains } from "./live-parts.ts";

/** The parts of the layers that are in sight. */
export class LevelParts {
  /** In the level's order. */
  layers: ReadonlyMap<Layer, LiveParts> = new Map();
  private rules: Rules | undefined;
  private terrains: Terrains | undefined;

  get counts(): { cells: number; parts: number } {
    const all = [...this.layers];
    return {
      cells: all.reduce((sum, [layer]) => sum + layer.count, 0),
      parts: all.reduce((sum, [, parts]) => sum + parts.count, 0),
    };
  }

  /** Returns the keys of the cells that may look different, on the layers that were followed already. */
  follow(layers: readonly Layer[], rules: Rules, terrains: Terrains): number[] {
    const before = this.layers;
    const kept = (layer: Layer): LiveParts | undefined =>
      rules === this.rules && terrains === this.terrains ? before.get(layer) : undefined;
    this.layers = new Map(layers.map((layer) => [layer, kept(layer) ?? new LiveParts(layer, rules, terrains)]));
    [this.rules, this.terrains] = [rules, terrains];
    for (const [layer, parts] of before) if (this.layers.get(layer) !== parts) parts.dispose();
    return [...this.layers.values()].flatMap((parts) => parts.update());
  }

  /** The icons that have no rule, as a build reports them. */
  problems(project: Project, level: Level): Problem[] {
    const byKind = new Map<string, Vec2[]>();
    for (const { strays } of this.layers.values()) {
      for (const [key, kind] of [...strays].sort(([a], [b]) => a - b))
        getOrInsert(byKind, kind, () => []).push(cellOfKey(key));
    }
    const ruled = { ...project, parts: project.parts ?? { rules: [] } };
    return [...byKind].map(([kind, cells]) => noRuleProblem(ruled, level, kind, cells));
  }

  /** Of all that is painted, if anything is. */
  bounds(): Box | undefined {
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const layer of this.layers.keys()) {
      layer.edits.forEach((x, _, y) => {
        [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
      });
    }
    return left > right ? undefined : { min: [left, 0, top], max: [right + 1, 1, bottom + 1] };
  }
}
