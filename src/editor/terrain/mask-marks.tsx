import type { VNode } from "preact";
import { regionOfTiles } from "../../assets/tilesets/sheet-grid.ts";
import type { Vec2 } from "../../base/space.ts";
import { QUARTERS } from "../../formats/import/terrain-sheet/quarters.ts";
import type { TileFace } from "../../formats/import/terrain-sheet/tile-pixels.ts";
import type { Mask } from "../../model/mask.ts";
import type { Matching, Terrain } from "../../model/settings/terrain.ts";
import type { TileId } from "../../model/tiles/tileset.ts";
import { marksOf, matchingOf, NINTHS } from "../core/terrain/marking.ts";
import type { TilesetSheet } from "../tilesets/tileset-sheet.ts";

interface MarksProps {
  shown: TilesetSheet;
  face: TileFace;
  terrain: Terrain;
  /** While sides and corners are edited, they are shown more strongly. */
  isFilled: boolean;
}

/** The squares that show a mask, each as its left, its top and its side, from 0 to 1. */
function squaresOf(mask: Mask, matching: Matching): number[][] {
  if (matching === "none") return [[0, 0, 1]];
  if (matching === "corners")
    return QUARTERS.flatMap(({ corner }, index) => (mask & corner ? [[(index & 1) / 2, (index >> 1) / 2, 1 / 2]] : []));
  return NINTHS.flatMap((bit, index) =>
    (mask & bit) === bit ? [[(index % 3) / 3, Math.floor(index / 3) / 3, 1 / 3]] : [],
  );
}

/** Shows on a sheet which tiles a terrain has, where it goes on in each, and where their further frames lie. */
export function MaskMarks({ shown, face, terrain, isFilled }: MarksProps): VNode {
  const path = (tile: TileId, [x, y, side]: number[]): string => {
    const [left, top] = regionOfTiles(shown.grid, shown.rectOf(tile));
    const corners: Vec2[] = [
      [x, y],
      [x + side, y],
      [x + side, y + side],
      [x, y + side],
    ];
    return `M${corners
      .map((place) => face.pixelOf(place))
      .map(([right, down]) => `${left + right} ${top + down}`)
      .join("L")}z`;
  };
  const marks = marksOf(terrain).filter(({ flip }) => !flip);
  const { frames = 1, step = [0, 0] } = terrain.animation ?? {};
  const later = Array.from({ length: frames - 1 }, (_, index) =>
    marks.map(({ tile }) => path([tile[0] + (index + 1) * step[0], tile[1] + (index + 1) * step[1]], [0, 0, 1])),
  );
  const bits = marks.flatMap(({ tile, mask }) =>
    squaresOf(mask, matchingOf(terrain)).map((square) => path(tile, square)),
  );
  return (
    <g class={isFilled ? "masks filled" : "masks"}>
      <path class="later" d={later.flat().join("")} />
      <path class="bits" d={bits.join("")} />
      <path class="tiles" d={marks.map(({ tile }) => path(tile, [0, 0, 1])).join("")} />
    </g>
  );
}
