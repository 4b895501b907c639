/** Proposes a default layer for terrain that has none: a new sheet's, or that of a project in format 1. */

import { foldName } from "../../../base/names.ts";
import type { Layer } from "../../../model/layer.ts";
import type { Level } from "../../../model/level.ts";
import type { Project } from "../../../model/project.ts";
import { areJoined, type DefaultLayer, isGround, type Terrain } from "../../../model/settings/terrain.ts";
import { cellsOfRect, rectOfBox } from "../2d/rect.ts";
import { is2D } from "../level-kinds.ts";
import { unusedLayerName } from "../named-lists.ts";

/** Where the ground of the starter set belongs, for projects that took that set when it had no such settings. */
const STARTER_GROUND = new Map<string, DefaultLayer>([
  ["water", { name: "Water", height: 0, order: -1 }],
  ["grass", { name: "Grass", height: 0 }],
  ["hill", { name: "Hills", height: 1 }],
  ["highland", { name: "Highlands", height: 2 }],
]);

/** This many of a terrain's cells are looked at to see what it lies on. */
const SAMPLED_CELLS = 64;

/** A name without the number that tells it from a namesake. */
const stemOf = (name: string): string => foldName(name).replace(/[- ]\d+$/, "");
const holds = (layer: Layer, name: string): boolean => layer.holds(({ family }) => family === name);

/** `known` has the default layers of the other terrain, as far as those are settled. */
export function guessDefaultLayer(
  project: Pick<Project, "terrain" | "levels">,
  terrain: Terrain,
  known: ReadonlyMap<Terrain, DefaultLayer>,
): DefaultLayer {
  if (terrain.role === "deck") return { name: "Bridges" };
  const levels = project.levels.filter(is2D);
  const [first, ...rest] = terrain.name;
  const title = unusedLayerName(`${first.toUpperCase()}${rest.join("")}`, [...known.values()]);
  const level = levels.find(({ layers }) => layers.some((layer) => holds(layer, terrain.name)));
  if (level) return asPainted(project.terrain ?? [], terrain, level) ?? { name: title };

  const others = [...known].filter(([other]) => isGround(other));
  if (!isGround(terrain) || terrain.role === "ramp") return { name: title };
  const [only, second] = levels[0]?.layers ?? [];
  if (project.terrain?.length === 1 && only?.count === 0 && !second) return { name: only.name, height: only.height };
  const usual = STARTER_GROUND.get(stemOf(terrain.name));
  if (usual) return { ...usual, name: unusedLayerName(usual.name, [...known.values()]) };
  if (!others.some(([, { height }]) => height !== undefined)) return { name: title, height: 0 };
  // Solid terrain with no edges of its own is a sea, to which the land over it gives banks.
  if (terrain.layout === "single" && terrain.collision === "solid") return { name: title, height: 0, order: -1 };
  const [, shared] = others.find(([other, { height }]) => height === undefined && areJoined(terrain, other)) ?? [];
  return shared ?? { name: title };
}

/** Reads the settings off a level. It gives none for terrain that lies only in the layers of hills, as stairs do. */
function asPainted(all: readonly Terrain[], terrain: Terrain, { layers }: Level): DefaultLayer | undefined {
  const holders = layers.filter((layer) => holds(layer, terrain.name));
  const [layer] = holders;
  const { name, height } = layer;
  if (!isGround(terrain)) return { name };
  const isEdge =
    terrain.collision === "solid" && all.some((other) => areJoined(terrain, other) && holds(layer, other.name));
  if (terrain.role === "ramp" || holders.some((each) => each.height !== height) || (isEdge && height > 0))
    return height > 0 ? undefined : { name };
  const below = layers.slice(0, layers.indexOf(layer));
  if (below.some((each) => each.height > height) || liesOnFloor(all, terrain, layer, below)) return { name };
  const order = below.filter((each) => each.height === height).length;
  return { name, height, order: terrain.collision === "solid" && order === 0 ? -1 : order };
}

/** Whether a terrain was mostly painted over walkable ground without raising it, as a path is. */
function liesOnFloor(all: readonly Terrain[], { name }: Terrain, layer: Layer, below: readonly Layer[]): boolean {
  const floors = new Set(all.filter((each) => isGround(each) && each.collision !== "solid").map((each) => each.name));
  const level = below.filter(({ height }) => height === layer.height);
  let [seen, onFloor] = [0, 0];
  for (const brick of level.length > 0 ? layer.bricks() : []) {
    for (const at of cellsOfRect(rectOfBox(brick))) {
      if (layer.get2D(...at)?.family !== name) continue;
      seen++;
      onFloor += Number(level.some((each) => floors.has(each.get2D(...at)?.family ?? "")));
    }
    if (seen >= SAMPLED_CELLS) break;
  }
  return onFloor * 2 > seen;
}
