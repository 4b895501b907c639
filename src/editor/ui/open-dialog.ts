import { signal } from "@preact/signals";

/** workspace/workspace.tsx has the component for each of these. */
export type DialogName =
  | "family"
  | "rule"
  | "terrain"
  | "add sheet"
  | "tileset"
  | "tile"
  | "kit"
  | "pack"
  | "atlas"
  | "new atlas"
  | "entity type"
  | "add scene"
  | "world"
  | "level"
  | "new level"
  | "layer"
  | "export"
  | "shortcuts";

/** The dialog that is open, and the one that it was visited from. */
export const dialogs = signal<{ open?: DialogName; behind?: DialogName }>({});

/** Shows a dialog in place of the open one. */
export function openDialog(name: DialogName): void {
  dialogs.value = { ...dialogs.value, open: name };
}

/** Opens a dialog from another one, which comes back when it is closed. */
export function visitDialog(name: DialogName): void {
  dialogs.value = { open: name, behind: dialogs.value.open };
}

export function closeDialog(): void {
  dialogs.value = { open: dialogs.value.behind };
}
