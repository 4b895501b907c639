import { FolderPlus } from "lucide-preact";
import type { VNode } from "preact";
import { importFiles3D } from "../3d/import-files.ts";
import type { PanelProps } from "../app.ts";
import { FileButton } from "../ui/file-button.tsx";

/** The buttons in the header of the palettes of rooms and props. `pack` is the one that is being used. */
export function PackButtons({ app }: PanelProps & { pack: string | undefined }): VNode {
  return (
    <FileButton label="Add a pack" icon={FolderPlus} takes="folder" onFiles={(files) => importFiles3D(app, files)} />
  );
}
