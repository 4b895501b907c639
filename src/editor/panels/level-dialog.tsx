import { ArrowUp, Dices } from "lucide-preact";
import type { VNode } from "preact";
import { to2D } from "../../base/space.ts";
import { assign } from "../../model/history.ts";
import { VIEWS } from "../../model/level.ts";
import { COLLISION_LAYERS, DEFAULT_RAIL_LAYER } from "../../model/settings/terrain.ts";
import type { Editor } from "../model/editor.ts";
import { moved } from "../model/level-edits.ts";
import { changeParts } from "../model/rule-edits.ts";
import { Choice, IconButton, NumberInput, type PanelProps, Row } from "./controls.tsx";
import { METRES, NameRow, PIXELS, TileSizeRow, VectorRow } from "./rows.tsx";
import { SettingsDialog } from "./settings-dialog.tsx";

const CHUNK_SIZES = [16, 32, 64, 128, 256];
const VIEW_NAMES = { side: "From the side", top: "From above" };

export function LevelDialog({ app: { editor } }: PanelProps): VNode {
  const { level, project, document } = editor;
  const start = level.spawn && level.view ? to2D(level.spawn) : level.spawn;
  const remove = (): void =>
    document.apply(
      "Delete level",
      assign(
        project,
        "levels",
        project.levels.filter((other) => other !== level),
      ),
    );
  return (
    <SettingsDialog
      editor={editor}
      title="Level"
      deletion={project.levels.length > 1 ? { name: level.name, layers: level.layers, run: remove } : undefined}
    >
      <NameRow
        name={level.name}
        among={project.levels}
        note={`Stored in ${level.file}`}
        onChange={(name) => document.apply("Rename level", assign(level, "name", name))}
      />
      {level.view && <ViewRow editor={editor} />}
      {(!level.view || editor.terrains.size > 0) && <SeedRow editor={editor} />}
      <Row label="Start">
        <span>
          {start ? `(${start.join(", ")})` : level.view === "side" ? "On the leftmost ground" : "Near the middle"}
        </span>
        {level.spawn && (
          <button
            type="button"
            class="filled"
            onClick={() => document.apply("Clear player start", assign(level, "spawn", undefined))}
          >
            Clear
          </button>
        )}
      </Row>
      <Row label="Order">
        <IconButton
          label="Move up"
          tip=""
          icon={ArrowUp}
          wide
          class="filled"
          disabled={level === project.levels[0]}
          onClick={() => document.apply("Move level", assign(project, "levels", moved(project.levels, level, -1)))}
        />
      </Row>
      <h3>All {editor.dimensions} levels</h3>
      {level.view ? <FlatSizes editor={editor} /> : <SolidSizes editor={editor} />}
    </SettingsDialog>
  );
}

function SeedRow({ editor: { level, document } }: { editor: Editor }): VNode {
  const setSeed = (seed: number): void => document.apply("Change seed", assign(level, "seed", seed));
  return (
    <Row label="Seed" note={`It decides which ${level.view ? "variants lie" : "trees and flowers grow"} where.`}>
      <NumberInput label="Seed" value={level.seed} min={-(2 ** 31)} max={2 ** 31 - 1} onChange={setSeed} />
      <IconButton
        label="Shuffle"
        tip=""
        icon={Dices}
        wide
        class="filled"
        onClick={() => setSeed(Math.floor(Math.random() * 10000))}
      />
    </Row>
  );
}

function ViewRow({ editor: { level, document } }: { editor: Editor }): VNode {
  return (
    <Row label="Seen">
      <Choice
        label="Seen"
        value={level.view ?? ""}
        options={Object.entries(VIEW_NAMES)}
        onChange={(name) =>
          document.apply(
            "Change view",
            assign(
              level,
              "view",
              VIEWS.find((view) => view === name),
            ),
          )
        }
      />
    </Row>
  );
}

function SolidSizes({ editor: { project, document } }: { editor: Editor }): VNode {
  const sizes = [...new Set([...CHUNK_SIZES, project.chunkSize])].map(
    (size) => [String(size), `${size} x ${size} columns`] as const,
  );
  return (
    <>
      <VectorRow
        label="Cell size"
        note="In metres."
        value={project.cellSize}
        limits={METRES}
        onChange={(size) => document.apply("Change cell size", assign(project, "cellSize", size))}
      />
      <Row label="Chunks" note="Each is one mesh a family in an export.">
        <Choice
          label="Chunk size"
          value={String(project.chunkSize)}
          options={sizes}
          onChange={(size) => document.apply("Change chunk size", assign(project, "chunkSize", Number(size)))}
        />
      </Row>
    </>
  );
}

function FlatSizes({ editor }: { editor: Editor }): VNode {
  const { project, document } = editor;
  return (
    <>
      <TileSizeRow editor={editor} />
      <VectorRow
        label="Art size"
        note="Pixels a cell that the sprites and scenes were made for. They are scaled to fit."
        value={editor.artSize}
        limits={PIXELS}
        onChange={(tileSize) => changeParts(editor, "Change art size", { tileSize })}
      />
      {editor.hasLand && (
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
