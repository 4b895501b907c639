import type { VNode } from "preact";
import { withoutUndefined } from "../../base/collections.ts";
import { assign } from "../../model/history.ts";
import { tileSizeOf } from "../../model/project.ts";
import { type Grid, type GridLayout, type GridShape, hasDiamonds } from "../../model/tiles/grid.ts";
import type { ProjectDocument } from "../core/document.ts";
import { Choice, NumberInput, Row } from "../ui/controls.tsx";
import { PIXELS, VectorRow } from "../ui/rows.tsx";

const SHAPE_NAMES: Record<GridShape, string> = {
  square: "Square",
  isometric: "Isometric",
  staggered: "Isometric, staggered",
  hexagonal: "Hexagonal",
  oblique: "Oblique",
};
const STAGGER_NAMES = { rows: "Rows", columns: "Columns" };
const LAYOUT_NAMES: Record<GridLayout, string> = {
  odd: "Odd ones",
  even: "Even ones",
  "stairs-right": "Stairs right",
  "stairs-down": "Stairs down",
  "diamond-right": "Diamond right",
  "diamond-down": "Diamond down",
};

/** The rows for the shape and the size of a 2D level's cells. */
export function GridRows({ document }: { document: ProjectDocument }): VNode {
  const { project, level } = document;
  const { shape = "square", stagger = "rows", layout = "odd", side, skew = [0, 0] } = level.grid ?? {};
  const size = tileSizeOf(project, level);
  const change = (settings: Grid): void => {
    const { tileSize, ...rest } = { ...level.grid, ...settings };
    const grid = withoutUndefined({
      ...rest,
      tileSize: String(tileSize) === String(tileSizeOf(project)) ? undefined : tileSize,
    });
    document.apply("Change grid", assign(level, "grid", Object.keys(grid).length > 0 ? grid : undefined));
  };
  /** Isometric art is mostly twice as wide as it is high. */
  const changeShape = (to: GridShape): void =>
    change({
      shape: to === "square" ? undefined : to,
      ...(hasDiamonds(to) && size[0] === size[1] && { tileSize: [2 * size[0], size[1]] }),
      ...(to === "square" && hasDiamonds(shape) && size[0] === 2 * size[1] && { tileSize: [size[1], size[1]] }),
      skew: to === "oblique" ? [size[0] >> 1, 0] : undefined,
    });
  const across = size[stagger === "rows" ? 1 : 0];
  return (
    <>
      <Row label="Grid">
        <Choice
          label="Grid"
          value={shape}
          options={Object.entries(SHAPE_NAMES)}
          onChange={(to) => changeShape(to as GridShape)}
        />
      </Row>
      <VectorRow
        label="Cell size"
        note="In pixels, in this level."
        value={size}
        limits={PIXELS}
        onChange={(tileSize) => change({ tileSize })}
      />
      {(shape === "staggered" || shape === "hexagonal") && (
        <Row label="Shifted">
          <Choice
            label="Shifted"
            value={stagger}
            options={Object.entries(STAGGER_NAMES)}
            onChange={(to) => change({ stagger: to === "columns" ? to : undefined })}
          />
          <Choice
            label="Layout"
            value={layout}
            options={Object.entries(LAYOUT_NAMES)}
            onChange={(to) => change({ layout: to === "odd" ? undefined : (to as GridLayout) })}
          />
        </Row>
      )}
      {shape === "hexagonal" && (
        <Row label="Side" note={`The length of a cell's ${stagger === "rows" ? "upright" : "level"} sides, in pixels.`}>
          <NumberInput
            label="Side"
            value={side ?? across / 2}
            min={0}
            max={across}
            onChange={(to) => change({ side: to })}
          />
        </Row>
      )}
      {shape === "oblique" && (
        <VectorRow
          label="Skew"
          value={skew}
          limits={{ min: 1 - Math.min(...size), max: Math.min(...size) - 1, decimal: false }}
          onChange={(to) => change({ skew: to })}
        />
      )}
    </>
  );
}
