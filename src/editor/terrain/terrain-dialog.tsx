import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Terrain } from "../../model/settings/terrain.ts";
import type { PanelProps } from "../app.ts";
import { deletionWithCells } from "../core/rename-and-delete.ts";
import { SettingsDialog } from "../ui/settings-dialog.tsx";
import { BehaviourForm } from "./behaviour-form.tsx";
import { cutSheetOf } from "./cut-sheet.ts";
import { LookForm } from "./look-form.tsx";
import { SheetMarker } from "./sheet-marker.tsx";
import { changeTerrain, removeTerrain } from "./terrain-edits.ts";
import type { TerrainProps } from "./terrain-props.ts";

export function TerrainDialog({ app: { editor, view2D } }: PanelProps): VNode | null {
  const { art } = view2D;
  const { project, document } = editor;
  const saved = editor.tiles.chosenTerrain;
  /** The terrain as it is during a drag over its sheet, which becomes one step of undo when the drag ends. */
  const draft = useSignal<Terrain | undefined>(undefined);
  const sheet = useMemo(
    () => saved && cutSheetOf(art.sheets, project, saved),
    [saved, project.tilesets, project.tileSize, art.sheets.revision],
  );
  if (!saved) return null;
  const layout = saved.layout ?? art.ofTerrain(saved).tiles?.layout;
  const props: TerrainProps = {
    editor,
    art,
    sheet,
    terrain: draft.value ?? (layout === saved.layout ? saved : { ...saved, layout }),
    change: (settings) => changeTerrain(document, saved.name, settings),
  };
  return (
    <SettingsDialog
      editor={editor}
      kind="columns"
      title={`Terrain: ${saved.name}`}
      deletion={deletionWithCells(document, saved.name, removeTerrain)}
    >
      <SheetMarker {...props} draft={draft} />
      <LookForm {...props} />
      <BehaviourForm {...props} />
    </SettingsDialog>
  );
}
