import { signal, useSignal } from "@preact/signals";
import { Box, FileUp, FolderOpen, Footprints, Map as MapIcon } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { View } from "../../model/level.ts";
import type { PanelProps } from "../app.ts";
import { listProjectFolder } from "../server/requests.ts";
import type { DroppedFile } from "../server/uploads.ts";
import { offerImages } from "../tilesets/dropped-images.ts";
import { Check, IconButton, setter } from "../ui/controls.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { FileButton } from "../ui/file-button.tsx";
import { closeDialog, openDialog } from "../ui/open-dialog.ts";
import { importMaps, mapsAmong } from "./dropped-maps.ts";
import { addLevel } from "./level-edits.ts";

const KINDS = [
  ["3D", Box, undefined],
  ["2D, side view", Footprints, "side"],
  ["2D, top-down", MapIcon, "top"],
] as const;

/** Images that were dropped on a 3D level that has no use for them, while the dialog asks what level they are for. */
const sheetsWithoutLevel = signal<readonly DroppedFile[] | undefined>(undefined);

export function askForLevelOfSheets(files: readonly DroppedFile[]): void {
  sheetsWithoutLevel.value = files;
  openDialog("new level");
}

export function NewLevelDialog({ app }: PanelProps): VNode {
  const { editor, session } = app;
  // The next level of a dungeon is most likely indoors too.
  const isIndoors = useSignal(editor.project.packs !== undefined && editor.level.environment?.sky === false);
  const sheets = sheetsWithoutLevel.value;
  useLayoutEffect(() => () => setter(sheetsWithoutLevel)(undefined), []);
  const add = async (view: View | undefined): Promise<void> => {
    closeDialog();
    const start = isIndoors.value ? { environment: { sky: false } } : {};
    addLevel(editor.document, view, await listProjectFolder(session.online.value), start);
    if (sheets) await offerImages(app, sheets);
    else openDialog("level");
  };
  const onFiles = async (files: DroppedFile[]): Promise<void> => {
    const maps = await mapsAmong(files);
    if (maps.length > 0) await importMaps(app, files, maps);
    else editor.notices.tell("There is no map among those files. Choose a .tmx, .tmj, .world, .ldtk or .tscn file.");
  };
  const buttons = KINDS.filter(([, , view]) => view || !sheets).map(([label, icon, view]) => (
    <IconButton key={label} label={label} tip="" icon={icon} wide onClick={() => add(view)} />
  ));
  if (sheets)
    return (
      <Dialog title="A level for these tiles" kind="middle" onClose={closeDialog}>
        <div class="sources">{buttons}</div>
        <small>Tiles are painted in a 2D level. To use the image as a heightmap, add a family and drop it again.</small>
      </Dialog>
    );
  return (
    <Dialog title="New level" kind="middle" onClose={closeDialog}>
      <div class="sources three">{buttons}</div>
      <Check label="Indoors: no sky, and less light" checked={isIndoors.value} onChange={setter(isIndoors)} />
      <small>A 3D level is built of kits, and a 2D level of tiles, terrain and icons. One project can hold both.</small>
      <h3>From a Tiled, LDtk or Godot map</h3>
      <div class="sources">
        <FileButton label="Choose a map and its files" icon={FileUp} wide onFiles={onFiles} />
        <FileButton label="Choose a map's folder" icon={FolderOpen} wide takes="folder" onFiles={onFiles} />
      </div>
    </Dialog>
  );
}
