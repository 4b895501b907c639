import { LayoutGrid, PackagePlus, Plus, Settings2 } from "lucide-preact";
import type { VNode } from "preact";
import { acceptFiles } from "../input/dropped-files.ts";
import { addFamily } from "./family-edits.ts";
import { familyThumbnail } from "../3d/drawing/thumbnails.ts";
import { IconButton, type PanelProps, setter } from "../ui/controls.tsx";
import { FileButton } from "../ui/file-button.tsx";
import { TileButton } from "../ui/tile-button.tsx";

export function Palette({ app: { editor } }: PanelProps): VNode {
  const openSettings = (): void => openDialog("family");
  return (
    <section aria-label="Families">
      <header>
        <h2>Families</h2>
        <FileButton
          label="Add a kit of your own"
          icon={PackagePlus}
          accept=".glb,.gltf,.bin,.obj,.mtl,.blend,.tres,.png,.jpg"
          onFiles={(files) => acceptFiles(editor, files)}
        />
        <IconButton
          label="Kit sheet"
          icon={LayoutGrid}
          disabled={!editor.families.chosen}
          onClick={() => openDialog("kit")}
        />
        <IconButton label="Family settings" icon={Settings2} disabled={!editor.families.chosen} onClick={openSettings} />
        <IconButton label="Add a family" icon={Plus} onClick={() => [addFamily(editor), openSettings()]} />
      </header>
      <div class="tiles">
        {editor.project.families.map(({ name }) => {
          const family = editor.families.named(name);
          return (
            <TileButton
              key={name}
              name={name}
              chosen={family === editor.families.chosen}
              onChoose={() => editor.chooseTile(name)}
              onOpen={openSettings}
            >
              <img src={family && familyThumbnail(family)} alt="" draggable={false} />
            </TileButton>
          );
        })}
      </div>
    </section>
  );
}
