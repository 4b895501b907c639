import { FolderPlus, Settings2 } from "lucide-preact";
import type { VNode } from "preact";
import { modelFilesIn } from "../3d/import-files.ts";
import type { PanelProps } from "../app.ts";
import { importModels } from "../packs/import-models.ts";
import { openPack } from "../packs/open-pack.ts";
import { IconButton } from "../ui/controls.tsx";
import { FileButton } from "../ui/file-button.tsx";

/** The buttons in the header of the palettes of rooms and props. `pack` is the one that is being used. */
export function PackButtons({ app, pack }: PanelProps & { pack: string | undefined }): VNode {
  return (
    <>
      {pack !== undefined && <IconButton label="Pack settings" icon={Settings2} onClick={() => openPack(app, pack)} />}
      <AddPackButton app={app} />
    </>
  );
}

export function AddPackButton({ app, wide }: PanelProps & { wide?: boolean }): VNode {
  return (
    <FileButton
      label="Add a pack"
      icon={FolderPlus}
      takes="folder"
      wide={wide}
      onFiles={async (files) => importModels(app, files, await modelFilesIn(files), true)}
    />
  );
}
