import { getOrInsert, lazy } from "../../../../base/collections.ts";
import { TURNS, type Vec3 } from "../../../../base/space.ts";
import { clipMesh } from "../../../../geometry/clip.ts";
import { type Mesh, turnMesh } from "../../../../geometry/triangle.ts";
import { BLOB_MASKS, NW, turnMask } from "../../../../model/mask.ts";
import { CORNERS, type KitSettings, type PaintedCorner } from "../../../../model/settings/kit-settings.ts";
import type { Shape } from "../../kit.ts";
import type { Tier } from "../../shape-rules.ts";
import { intoCell, type TileModel } from "../../tile-model.ts";
import { cellHeightFor, liftOf, roundLength, surfaceHeight } from "../measure-cell.ts";
import { entryOf, quoteSome, tagsOf } from "../names.ts";
import { heightAt } from "../read-mask.ts";
import { boxOf, surveyAll, type TilePlacement } from "../sides/placements.ts";
import { CORNER_BITS, FOUR, type Square } from "../sides/survey.ts";
import { canBeCut, cornersAt, cutShape, type DualTiles, wholeShape } from "./cut-tiles.ts";
import { ALL_CORNERS, type Corners, DIAGONAL, hasTurnOf, NEEDED, readCorners } from "./read-corners.ts";

/** One of the models of a dual-grid kit, as it was modelled. */
export interface DualTile extends Shape {
  /** This is undefined if it is not known which corners are painted. */
  corners?: PaintedCorner[];
}

export interface DualKit {
  /** A shape for each mask that the tiles can make. */
  shapes: Shape[];
  size: Vec3;
  tiles: DualTile[];
  /** The tiles could not be cut without cracks, so a cell is made of four whole ones. */
  isDoubled: boolean;
}

export const cornerNames = (corners: Corners): PaintedCorner[] => CORNERS.filter((_, i) => corners & CORNER_BITS[i]);
const cornerBits = (names: readonly PaintedCorner[]): Corners =>
  CORNERS.reduce((sum, name, i) => sum | (names.includes(name) ? CORNER_BITS[i] : 0), 0);

/**
 * Finds each model's painted corners. The project's settings come first, and then geometry, unless the settings
 * contradict that for most of the tiles. It returns undefined if the models are not dual-grid tiles.
 */
function findCorners(
  models: readonly TileModel[],
  placements: readonly TilePlacement[],
  settings: KitSettings,
  warn: (message: string) => void,
): { corners: Map<TileModel, Corners>; placement?: TilePlacement } | undefined {
  const listed = models.flatMap((model) => {
    const names = entryOf(settings, model)?.corners;
    return names ? [[model, cornerBits(names)] as const] : [];
  });
  const isSaid = settings.dualGrid ?? listed.length > 0;
  for (const placement of placements) {
    const read = readCorners(surveyAll(placement));
    if (!read || read.corners.size < (isSaid ? 0 : 0.7 * models.length)) continue;
    const contradicted = listed.filter(([model, corners]) => read.corners.get(model) !== corners);
    const isUsed = !settings.listedOnly && contradicted.length <= models.length / 2;
    const full = models.find((model) => read.corners.get(model) === ALL_CORNERS);
    if (isUsed && read.couldBeSwapped && listed.length === 0)
      warn(
        `either of its two paints could be the one that you paint with, and that of "${full?.name}" was taken. Confirm or swap it in the editor, or list each tile's corners in the project.`,
      );
    return { corners: new Map([...(isUsed ? read.corners : []), ...listed]), placement };
  }
  return isSaid ? { corners: new Map(listed), placement: placements[0] } : undefined;
}

/** Makes a kit of dual-grid tiles, or returns undefined if the models are not such tiles. */
export function fromDualGrid(
  models: readonly TileModel[],
  placements: readonly TilePlacement[],
  settings: KitSettings,
  warn: (message: string) => void,
): DualKit | undefined {
  const found = findCorners(models, placements, settings, warn);
  if (!found) return undefined;
  const { corners, placement } = found;
  const tierOf = (model: TileModel): Tier => entryOf(settings, model)?.tier ?? tagsOf(model.name).tier ?? "top";
  const usable = [...corners.keys()].filter((model) => entryOf(settings, model)?.weight !== 0);
  const tiers = [...new Set(usable.map(tierOf))];
  /** A tile that is modelled the right way round is better than a turned one, and a tier falls back on any other. */
  const choose = (wanted: Corners, tier: Tier) =>
    [tier, "top", ...tiers].flatMap((from) =>
      TURNS.flatMap((turn) =>
        usable
          .filter((model) => tierOf(model) === from && turnMask(corners.get(model) ?? 0, turn) === wanted)
          .map((model) => ({ model, turn })),
      ),
    )[0];

  const full = choose(ALL_CORNERS, "top")?.model ?? models[0];
  const squareOf = (model: TileModel): Square => placement?.get(model) ?? placement?.get(full) ?? squareAround(full);
  const { width, depth } = squareOf(full);
  /** The height of a model's top at its south-east corner. */
  const farCorner = ({ model, turn }: NonNullable<ReturnType<typeof choose>>): number => {
    const { west, north, floor } = squareOf(model);
    const mesh = intoCell(model.mesh, { size: [width, 1, depth], min: [west, floor, north] });
    return heightAt(turnMesh(mesh, turn), 0.971, 0.973);
  };
  const [outer, filled] = [choose(NW, "top"), choose(ALL_CORNERS, "top")];
  const [ground, top] = outer && filled ? [farCorner(outer), farCorner(filled)] : [-Infinity, 0];
  const isFlat = Math.abs(top - ground) < 0.002 * width;
  const footOf = (model: TileModel): number => boxOf(model).min[1] - squareOf(model).floor;
  const bottom = Math.min(...[full, ...usable].map(footOf));
  const summit = footOf(full) + surfaceHeight(full.mesh);

  /** A cell is `across` tiles wide. Tiles that are cut also lose the ground that they stand on, which ends at `floor`. */
  const layOut = (floor: number, across: number) => {
    const height =
      settings.cellSize?.[1] ?? roundLength(cellHeightFor(Math.max(summit, ground) - floor, across * width));
    const lift = liftOf(usable) * height;
    const inCell = (model: TileModel, mesh: Mesh): Mesh => {
      const { west, north, floor: base } = squareOf(model);
      const standing = ground > -Infinity && !isFlat && across === 1;
      const kept = standing ? clipMesh(mesh, [0, -1, 0], -(base + floor + 1e-4 * width)) : mesh;
      return intoCell(kept, { size: [width, height, depth], min: [west, base + floor - (standing ? 0 : lift), north] });
    };
    const tilesOf = (tier: Tier, of: "mesh" | "collider"): DualTiles => {
      const made = new Map<Corners, Mesh>();
      return (wanted) =>
        getOrInsert(made, wanted, () => {
          const chosen = choose(wanted, tier);
          return chosen ? turnMesh(inCell(chosen.model, chosen.model[of] ?? chosen.model.mesh), chosen.turn) : [];
        });
    };
    return { size: [roundLength(across * width), height, roundLength(across * depth)] as const, inCell, tilesOf };
  };

  const lacking = NEEDED.filter((needed) => !choose(needed.corners, "top"));
  const cut = layOut(isFlat ? bottom : Math.max(bottom, ground), 1);
  const isDoubled =
    lacking.length === 0 &&
    ((ground > top && !isFlat) || !tiers.every((tier) => canBeCut(cut.tilesOf(tier, "mesh"), isFlat)));
  const whole = layOut(bottom, 2);
  const { size, tilesOf } = isDoubled ? whole : cut;
  const shapeOf = (tiles: DualTiles, mask: number): (() => Mesh) =>
    lazy(() => (isDoubled ? wholeShape(tiles, mask) : cutShape(tiles, mask, isFlat)));
  const masks = BLOB_MASKS.filter((mask) => FOUR.every((corner) => choose(cornersAt(mask, corner), "top")));
  const shapes = tiers.flatMap((tier) => {
    const [meshes, colliders] = [tilesOf(tier, "mesh"), tilesOf(tier, "collider")];
    return masks.map((mask) => ({
      name: `${tier}-${mask}`,
      mask,
      tier,
      mesh: shapeOf(meshes, mask),
      collider: usable.some(({ collider }) => collider) ? shapeOf(colliders, mask) : undefined,
    }));
  });

  for (const { name } of lacking) warn(`it has no dual-grid tile with ${name} painted. Add one, or give its corners.`);
  const unknown = models.filter((model) => !corners.has(model) && entryOf(settings, model)?.weight !== 0);
  if (unknown.length > 0)
    warn(
      `it is unclear which corners of ${quoteSome(unknown.map(({ name }) => name))} are painted, so these are left out. Click the corners in the editor, or list them in the project.`,
    );
  const used = new Set(
    tiers.flatMap((tier) =>
      masks.flatMap((mask) => FOUR.map((corner) => choose(cornersAt(mask, corner), tier)?.model)),
    ),
  );
  const copies = usable.filter((model) => {
    const own = corners.get(model) ?? 0;
    return lacking.length === 0 && own !== 0 && !hasTurnOf([own], DIAGONAL) && !used.has(model);
  });
  if (copies.length > 0)
    warn(`a dual-grid kit has no variants, so these are left out: ${quoteSome(copies.map(({ name }) => name))}.`);

  const tiles = models.map((model): DualTile => {
    const own = corners.get(model);
    const { west, north, floor } = squareOf(model);
    return {
      name: model.name,
      corners: own === undefined ? undefined : cornerNames(own),
      mesh: lazy(() => intoCell(model.mesh, { size: [width, size[1], depth], min: [west, floor + bottom, north] })),
    };
  });
  return { shapes, size, tiles, isDoubled };
}

function squareAround(model: TileModel): Square {
  const { min, max } = boxOf(model);
  return { west: min[0], north: min[2], width: max[0] - min[0], depth: max[2] - min[2], floor: 0 };
}
