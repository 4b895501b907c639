import type { VNode } from "preact";
import { assign, group } from "../../model/history.ts";
import type { PanelProps } from "../app.ts";
import { PaletteRows } from "../families/palette-rows.tsx";
import { SeedRow, StartRow } from "../levels/level-rows.tsx";
import { Choice, Row } from "../ui/controls.tsx";
import { METRES, VectorRow } from "../ui/rows.tsx";

const CHUNK_SIZES = [16, 32, 64, 128, 256];

export function LevelSettings3D({
  app: {
    editor: { document },
  },
}: PanelProps): VNode {
  return (
    <>
      <SeedRow document={document} note="It decides which trees and flowers grow where." />
      <StartRow document={document} automatic="Near the middle" />
    </>
  );
}

export function SharedSettings3D({ app: { editor } }: PanelProps): VNode {
  const { project, document } = editor;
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
      <PaletteRows
        project={project}
        onChange={({ palette, colors }) =>
          document.apply(
            "Change palette",
            group([assign(project, "palette", palette), assign(project, "colors", colors)]),
          )
        }
      />
    </>
  );
}
