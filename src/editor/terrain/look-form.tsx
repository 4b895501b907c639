/** The column of the terrain dialog that shows a sample, and says how the sheet is cut and read. */

import type { VNode } from "preact";
import { MASKS_OF } from "../../assets/terrain/layouts.ts";
import type { TerrainSheet } from "../../assets/terrain/terrain-sheet.ts";
import type { Vec2 } from "../../base/space.ts";
import { tileSizeOf } from "../../model/project.ts";
import { LAYOUT_NAMES, type LayoutName, type Matching, paintsPlainTiles } from "../../model/settings/terrain.ts";
import { marksOf, matchingOf, withLayout, withMatching } from "../core/terrain/marking.ts";
import { USUAL_FRAME_MS } from "../core/tilesets/frame-runs.ts";
import { PathChoice, UploadButtons } from "../server/path-field.tsx";
import { Choice, NumberInput, ProblemLines, Row } from "../ui/controls.tsx";
import { PIXELS, VectorRow } from "../ui/rows.tsx";
import type { TerrainProps } from "./terrain-props.ts";
import { BLOB, TerrainSample } from "./terrain-sample.tsx";

const LAYOUT_TEXTS: Record<LayoutName, string> = {
  "box-3x3": "A 3 x 3 box",
  "rpg-maker-2x3": "RPG Maker, 2 x 3",
  "blob-12x4": "47 tiles, as in Godot",
  "boxes-12x4": "47 tiles, box first",
  "boxes-11x5": "47 tiles, 11 x 5",
  "sides-4x4": "16 by sides",
  "boxes-4x4": "16 by sides, box first",
  "corners-4x4": "16 by corners",
  "strip-5x1": "A strip of 5",
  single: "One tile",
};
const MATCHING_TEXTS: Record<Matching, string> = {
  blob: "Marked sides, corners",
  sides: "Marked sides",
  corners: "Marked corners",
  none: "Marked, without edges",
};
const FROM_ZERO = { ...PIXELS, min: 0 };
const MAX_FRAMES = 256;

const unlessZero = (pair: Vec2): Vec2 | undefined => (pair.some(Boolean) ? pair : undefined);

/** Says how many masks have a tile, and what stands in for the others. */
function coverageOf({ matching, missing, byMask }: TerrainSheet): string {
  const total = MASKS_OF[matching].length;
  if (missing.length === 0) return total > 1 ? `All ${total} masks have a tile.` : "";
  const isAssembled = missing.some((mask) => byMask[mask][0].mask === mask);
  const standIn = isAssembled ? "are made from their quarters" : "take the nearest tile";
  return `${total - missing.length} of ${total} masks have a tile. The others ${standIn}.`;
}

export function LookForm(props: TerrainProps): VNode {
  const { editor, art, terrain, change } = props;
  const { tiles, problems } = art.ofTerrain(terrain);
  const isUnmarked = terrain.tiles?.length === 0;
  const choose = (value: string): void => {
    const layout = LAYOUT_NAMES.find((each) => each === value);
    const corner = ([0, 1] as const).map((axis) => Math.min(...marksOf(terrain).map(({ tile }) => tile[axis])));
    const origin: Vec2 | undefined = terrain.tiles?.length ? [corner[0], corner[1]] : terrain.origin;
    change(layout ? withLayout(terrain, layout, origin) : withMatching(terrain, value as Matching));
  };
  return (
    <section aria-label="How it looks">
      <h3>How it looks</h3>
      <figure class="blob" aria-label="Preview">
        <div>
          {tiles && <TerrainSample editor={editor} art={art} terrain={terrain} rows={BLOB} size={24} isAnimated />}
          {isUnmarked && <small>Mark tiles on the sheet, and a sample appears here.</small>}
        </div>
        <small role="status">{tiles && coverageOf(tiles)}</small>
      </figure>
      {!isUnmarked && <ProblemLines problems={problems} />}
      <Row label="Layout">
        <Choice
          label="Layout"
          value={terrain.layout ?? matchingOf(terrain)}
          options={Object.entries({ ...LAYOUT_TEXTS, ...MATCHING_TEXTS })}
          onChange={choose}
        />
      </Row>
      <SourceRows {...props} />
      <ShapeRows {...props} />
      {!paintsPlainTiles(terrain) && <AnimationRows {...props} />}
    </section>
  );
}

function SourceRows({ editor: { project, notices }, terrain, sheet, change }: TerrainProps): VNode {
  const { tilesets = [] } = project;
  const setTileSize = (size: Vec2): Vec2 | undefined =>
    String(size) === String(tileSizeOf(project)) ? undefined : size;
  const setSheet = (path: string): unknown => path && change({ sheet: path });
  const used = terrain.tileset === undefined ? undefined : sheet?.from.tileset;
  const setTileset = (name: string): void =>
    change(
      name || !used
        ? { tileset: name, sheet: "", tileSize: undefined, margin: undefined, spacing: undefined }
        : {
            tileset: undefined,
            sheet: used.sheet,
            tileSize: setTileSize(used.tileSize),
            margin: used.margin,
            spacing: used.spacing,
          },
    );
  const mayHaveSheet = terrain.tileset === undefined || used?.sheet !== undefined;
  return (
    <>
      {tilesets.length > 0 && (
        <Row label="Tiles from" note={used && "They keep their collision, animation and data."}>
          <Choice
            label="Tiles from"
            value={terrain.tileset ?? ""}
            options={[
              ...(mayHaveSheet ? [["", "A sheet of its own"] as const] : []),
              ...tilesets.map(({ name }) => [name, `Tileset ${name}`] as const),
            ]}
            onChange={setTileset}
          />
        </Row>
      )}
      {terrain.tileset === undefined && (
        <>
          <Row label="Sheet">
            <PathChoice label="Sheet" value={terrain.sheet} folders={false} onChange={setSheet} />
            <UploadButtons notices={notices} label="Sheet" folders={false} onChange={setSheet} />
          </Row>
          <VectorRow
            label="Tile size"
            value={terrain.tileSize ?? tileSizeOf(project)}
            limits={PIXELS}
            onChange={(size) => change({ tileSize: setTileSize(size) })}
          />
          <VectorRow
            label="Margin"
            value={terrain.margin ?? [0, 0]}
            limits={FROM_ZERO}
            onChange={(gap) => change({ margin: unlessZero(gap) })}
          />
          <VectorRow
            label="Spacing"
            value={terrain.spacing ?? [0, 0]}
            limits={FROM_ZERO}
            onChange={(gap) => change({ spacing: unlessZero(gap) })}
          />
        </>
      )}
    </>
  );
}

function ShapeRows({ terrain, sheet, change }: TerrainProps): VNode | null {
  if (!sheet) return null;
  const { tileSize } = sheet.from.tileset;
  const unlessWhole = (size: Vec2): Vec2 | undefined => (String(size) === String(tileSize) ? undefined : size);
  const diamond: Vec2 = [tileSize[0], Math.min(tileSize[1], Math.ceil(tileSize[0] / 2))];
  const setShape = (shape: string): void =>
    change(
      shape === "isometric" ? { shape, cellSize: unlessWhole(diamond) } : { shape: undefined, cellSize: undefined },
    );
  return (
    <>
      <Row label="Drawn as">
        <Choice
          label="Drawn as"
          value={sheet.shape}
          options={[
            ["square", "Squares"],
            ["isometric", "Isometric diamonds"],
          ]}
          onChange={setShape}
        />
      </Row>
      {(terrain.shape === "isometric" || terrain.cellSize) && (
        <VectorRow
          label="Cell size"
          value={sheet.cellSize}
          limits={PIXELS}
          onChange={(size) => change({ cellSize: unlessWhole(size) })}
        />
      )}
    </>
  );
}

function AnimationRows({ terrain, sheet, change }: TerrainProps): VNode {
  const { animation, layout } = terrain;
  /** Frames are taken to lie side by side if the sheet has room for that, and otherwise below one another. */
  const likelyStep = (frames: number): Vec2 => {
    const marks = marksOf({ ...terrain, variants: undefined });
    const [columns, rows] = ([0, 1] as const).map((axis) => marks.map(({ tile }) => tile[axis]));
    const [width, height] = [columns, rows].map((places) =>
      marks.length > 0 ? Math.max(...places) - Math.min(...places) + 1 : 1,
    );
    const fits = Math.max(...columns) + (frames - 1) * width < (sheet?.from.sheetSize?.[0] ?? 0);
    return fits ? [width, 0] : [0, height];
  };
  const setFrames = (frames: number): void =>
    change({
      layout,
      animation: frames > 1 ? { step: likelyStep(frames), duration: USUAL_FRAME_MS, ...animation, frames } : undefined,
    });
  return (
    <>
      <Row label="Frames" note={animation ? undefined : "For a sheet that has all tiles once for each frame."}>
        <NumberInput label="Frames" value={animation?.frames ?? 1} min={1} max={MAX_FRAMES} onChange={setFrames} />
      </Row>
      {animation && (
        <>
          <VectorRow
            label="Next frame"
            note="How many tiles farther it lies."
            value={animation.step}
            limits={FROM_ZERO}
            onChange={(step) => change({ animation: { ...animation, step } })}
          />
          <Row label="Each lasts">
            <NumberInput
              label="Milliseconds a frame"
              value={animation.duration}
              min={1}
              onChange={(duration) => change({ animation: { ...animation, duration } })}
            />
            <small>ms</small>
          </Row>
        </>
      )}
    </>
  );
}
