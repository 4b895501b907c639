import { getOrInsert } from "../../../base/collections.ts";
import type { Problem } from "../../../base/problem.ts";
import { cellOfKey, type Vec2 } from "../../../base/space.ts";
import { noRuleProblem } from "../../../compile/no-rule-problem.ts";
import type { Layer } from "../../../model/layer.ts";
import type { Level2D } from "../../../model/level.ts";
import type { Project } from "../../../model/project.ts";
import { LayerParts } from "./layer-parts.ts";
import type { RulesByKind, TerrainByName } from "./tiles.ts";

/** The parts of all of a level's visible layers. */
export class LevelParts {
  /** The layers are in the level's order. */
  layers: ReadonlyMap<Layer, LayerParts> = new Map();
  private rules: RulesByKind | undefined;
  private terrains: TerrainByName | undefined;

  get counts(): { cells: number; parts: number } {
    const all = [...this.layers];
    return {
      cells: all.reduce((sum, [layer]) => sum + layer.count, 0),
      parts: all.reduce((sum, [, parts]) => sum + parts.count, 0),
    };
  }

  /**
   * Follows these layers from now on. Returns the keys of the cells that may look different on those followed already.
   */
  follow(layers: readonly Layer[], rules: RulesByKind, terrains: TerrainByName): Map<Layer, number[]> {
    const before = this.layers;
    const kept = (layer: Layer): LayerParts | undefined =>
      rules === this.rules && terrains === this.terrains ? before.get(layer) : undefined;
    this.layers = new Map(layers.map((layer) => [layer, kept(layer) ?? new LayerParts(layer, rules, terrains)]));
    [this.rules, this.terrains] = [rules, terrains];
    for (const [layer, parts] of before) if (this.layers.get(layer) !== parts) parts.dispose();
    return new Map([...this.layers].map(([layer, parts]) => [layer, parts.update()]));
  }

  /** The icons that have no rule, as a build reports them. */
  problems(project: Project, level: Level2D): Problem[] {
    const byKind = new Map<string, Vec2[]>();
    for (const { withoutRule } of this.layers.values()) {
      for (const [key, kind] of [...withoutRule].sort(([a], [b]) => a - b))
        getOrInsert(byKind, kind, () => []).push(cellOfKey(key));
    }
    const ruled = { ...project, parts: project.parts ?? { rules: [] } };
    return [...byKind].map(([kind, cells]) => noRuleProblem(ruled, level, kind, cells));
  }
}
