import type { VNode } from "preact";
import { assign } from "../../model/history.ts";
import type { View } from "../../model/level.ts";
import { COLLISION_LAYERS, DEFAULT_RAIL_LAYER } from "../../model/settings/terrain.ts";
import type { PanelProps } from "../app.ts";
import { GridRows } from "../levels/grid-rows.tsx";
import { SeedRow, StartRow } from "../levels/level-rows.tsx";
import { changeParts } from "../part-rules/rule-edits.ts";
import { TileSizeRow } from "../terrain/tile-size-row.tsx";
import { Choice, NumberInput, Row } from "../ui/controls.tsx";
import { PIXELS, VectorRow } from "../ui/rows.tsx";

const VIEW_NAMES: Record<View, string> = { side: "From the side", top: "From above" };

export function LevelSettings2D({ app: { editor } }: PanelProps): VNode | null {
  const { document, tiles } = editor;
  const level = document.level2D;
  if (!level) return null;
  const setView = (name: string): void => document.apply("Change view", assign(level, "view", name as View));
  return (
    <>
      <Row label="Seen">
        <Choice label="Seen" value={level.view} options={Object.entries(VIEW_NAMES)} onChange={setView} />
      </Row>
      <GridRows document={document} />
      {tiles.terrains.size > 0 && <SeedRow document={document} note="It decides which variants lie where." />}
      <StartRow document={document} automatic={level.view === "side" ? "On the leftmost ground" : "Near the middle"} />
    </>
  );
}

export function SharedSettings2D({ app: { editor } }: PanelProps): VNode {
  const { project, document } = editor;
  return (
    <>
      <TileSizeRow editor={editor} />
      <VectorRow
        label="Art size"
        note="Pixels a cell that the sprites and scenes were made for. They are scaled to fit."
        value={editor.tiles.artSize}
        limits={PIXELS}
        onChange={(tileSize) => changeParts(editor.document, "Change art size", { tileSize })}
      />
      {editor.tiles.isWalkable && (
        <Row
          label="Rail layer"
          note="The collision layer of the lowest decks' rails. Each further height takes the next."
        >
          <NumberInput
            label="Rail layer"
            value={project.railLayer ?? DEFAULT_RAIL_LAYER}
            min={2}
            max={COLLISION_LAYERS}
            onChange={(layer) => document.apply("Change rail layer", assign(project, "railLayer", layer))}
          />
        </Row>
      )}
    </>
  );
}
