import { useSignal } from "@preact/signals";
import type { DroppedFile } from "../server/uploads.ts";
import { droppedFiles } from "./dropped-files.ts";

/** The attributes of an element that takes files. `data-drop` is what it says while some are held over it. */
export interface DropTarget {
  "data-drop": string | undefined;
  onDragOver(event: DragEvent): void;
  onDragLeave(event: DragEvent): void;
  onDrop(event: DragEvent): void;
}

/** Lets an element take the files that are dropped on it, in place of the page as a whole. */
export function useDropTarget(hint: string, onFiles: (files: DroppedFile[]) => unknown): DropTarget {
  const isOver = useSignal(false);
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    isOver.value = event.type === "dragover";
    if (event.type === "drop") void droppedFiles(event.dataTransfer).then(onFiles);
  };
  return { "data-drop": isOver.value ? hint : undefined, onDragOver: onDrag, onDragLeave: onDrag, onDrop: onDrag };
}
