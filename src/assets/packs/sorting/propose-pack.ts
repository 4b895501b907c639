import { withoutUndefined } from "../../../base/collections.ts";
import { mapVec3, type Vec3 } from "../../../base/space.ts";
import { DEFAULT_CELL_SIZE } from "../../../model/project.ts";
import type { ModelLight, ModelRole, ModelSettings } from "../../../model/settings/pack-settings.ts";
import type { TileModel } from "../../kits/tile-model.ts";
import { floorShapes, slabOf } from "./floors.ts";
import { findGrid } from "./grid.ts";
import { type Measured, measure } from "./measure.ts";
import { lidsOf, passageOf } from "./openings.ts";
import { postPivot, type Sorted, sortIntoRoles } from "./roles.ts";
import { flightOf } from "./stairs.ts";
import { likeliestJoint, panelOf } from "./walls.ts";
import { weigh } from "./weights.ts";
import { says } from "./words.ts";

/** A guess at a pack's settings, for a person to correct. */
export interface PackProposal {
  cellSize: Vec3;
  /** The settings of every model, props too, in the order given. */
  models: ModelSettings[];
}

/**
 * Finds the grid that a pack's models were made for, and what each of them is. Geometry decides, and everyday words in
 * the names settle what it leaves open. Give a `cellSize` to sort the models for a grid that is known.
 */
export function proposePack(models: readonly TileModel[], cellSize?: Vec3): PackProposal {
  const pieces = models.map(measure);
  const [panels, floors] = [pieces.map(panelOf), floorShapes(pieces)];
  const grid = cellSize ?? findGrid(panels, floors);
  const sorted = grid ? sortIntoRoles(panels, floors, grid) : pieces.map((piece) => laidAs(piece, "prop"));
  const weights = weigh(sorted);
  return {
    cellSize: grid ? mapVec3((axis) => Number(grid[axis].toPrecision(4))) : DEFAULT_CELL_SIZE,
    models: sorted.map((each) => ({ ...settingsOf(each, weights.get(each)), ...lightFor(each, pieces) })),
  };
}

/** Works out the turn, the pivot and the moving parts with which a model serves best in a role that a person gave it. */
export function settingsInRole(model: TileModel, role: ModelRole): ModelSettings {
  return settingsOf(laidAs(measure(model), role));
}

/** Returns the size in metres of the way through a doorway, with its door open. */
export function doorwayOpening(model: TileModel): { width: number; height: number } | undefined {
  return passageOf(panelOf(measure(model)));
}

export const FLAME: ModelLight = { color: "#ffb066", energy: 2, range: 2 };

/** A prop that is named as a lamp gets a light, unless it has one, or the pack has another of it that is lit. */
function lightFor({ piece, role }: Sorted, pieces: readonly Measured[]): Pick<ModelSettings, "light"> {
  const { words, model } = piece;
  if (role !== "prop" || model.lights?.length || !says(words, "lamp", "lit") || says(words, "unlit", "damaged"))
    return {};
  const isLitTwin = (other: Measured): boolean =>
    other !== piece && other.words.filter((word) => !says([word], "lit")).join() === words.join();
  if (pieces.some((other) => says(other.words, "lit") && isLitTwin(other))) return {};
  return { light: says(words, "lamp") ? FLAME : { ...FLAME, energy: 1, range: 1 } };
}

function laidAs(piece: Measured, role: ModelRole): Sorted {
  const common = { piece, role, moving: lidsOf(piece) };
  if (role === "prop") return common;
  if (role === "post") return { ...common, pivot: postPivot(piece) };
  if (role === "floor") return { ...common, pivot: slabOf(piece).pivot };
  if (role === "stairs") return { ...flightOf(piece), ...common };
  if (role === "corner" || role === "junction" || role === "crossing")
    return { ...likeliestJoint(piece, role), ...common };
  const panel = panelOf(piece);
  return { ...panel, ...common, moving: (role === "doorway" && passageOf(panel)?.leaves) || common.moving };
}

function settingsOf({ piece, role, turn, pivot, moving = [] }: Sorted, weight = 1): ModelSettings {
  // The pivot is rounded to about a ten-thousandth of the model, which drops the noise of measuring it.
  const digits = Math.max(0, Math.min(9, 4 - Math.floor(Math.log10(Math.max(...piece.size)))));
  const rounded = pivot && mapVec3((axis) => Number(pivot[axis].toFixed(digits)) + 0);
  return {
    name: piece.model.name,
    role,
    ...withoutUndefined({
      turn: turn || undefined,
      pivot: rounded,
      weight: weight === 1 ? undefined : weight,
      moving: moving.length > 0 ? moving.map(({ name }) => name) : undefined,
    }),
  };
}
