import type { VNode } from "preact";
import type { App, PanelProps } from "../app.ts";
import { importSheet } from "../part-rules/import-sheets.ts";
import type { DroppedFile } from "../server/uploads.ts";
import { importTerrain } from "../terrain/import-terrain.ts";

/** What a dropped image can be used for. The zones lie side by side over the view, in this order. */
const ZONES = ["icons", "terrain", "art"] as const;

const zoneAt = (across: number): (typeof ZONES)[number] =>
  ZONES[Math.min(Math.max(Math.floor(ZONES.length * across), 0), ZONES.length - 1)];

export function DropZones({ app: { editor }, across }: PanelProps & { across: number }): VNode {
  const names = {
    icons: "the icon sheet",
    terrain: "a sheet of terrain",
    art: `the sprite sheet of ${editor.tiles.chosenRule?.kind ?? "a new rule"}`,
  };
  return (
    <div class="zones">
      {ZONES.map((zone) => (
        <p key={zone} class={zone === zoneAt(across) ? "drop" : "drop dim"}>
          Drop {names[zone]} here
        </p>
      ))}
    </div>
  );
}

export async function importDroppedSheet(app: App, files: readonly DroppedFile[], across: number): Promise<void> {
  const zone = zoneAt(across);
  if (files.length !== 1) app.editor.notices.tell("A sheet is one image. Drop one at a time.");
  else if (zone === "terrain") await importTerrain(app, files);
  else await importSheet(app, files, zone);
}
