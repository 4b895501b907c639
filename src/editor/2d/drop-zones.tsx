import type { VNode } from "preact";
import type { SheetUse } from "../input/dropped-files.ts";
import type { PanelProps } from "../ui/controls.tsx";

/** Side by side over a 2D level. */
const ZONES: readonly SheetUse[] = ["icons", "terrain", "art"];

export function zoneAt(view: HTMLElement, clientX: number): SheetUse {
  const { left, width } = view.getBoundingClientRect();
  return ZONES[Math.min(Math.max(Math.floor((ZONES.length * (clientX - left)) / width), 0), ZONES.length - 1)];
}

/** Says what would become of the files that are being dragged. */
export function DropZones({ app: { editor }, over }: PanelProps & { over: SheetUse }): VNode {
  if (!editor.isFlat)
    return <p class="drop">Drop an image for a heightmap, models for a kit, or a folder of images for an atlas</p>;
  const names = {
    icons: "the icon sheet",
    terrain: "a sheet of terrain",
    art: `the sprite sheet of ${editor.tiles.chosenRule?.kind ?? "a new rule"}`,
  };
  return (
    <div class="zones">
      {ZONES.map((zone) => (
        <p key={zone} class={zone === over ? "drop" : "drop dim"}>
          Drop {names[zone]} here
        </p>
      ))}
    </div>
  );
}
