import { LayoutGrid, PackagePlus, Plus, Settings2 } from "lucide-preact";
import type { VNode } from "preact";
import { familyThumbnail } from "../3d/drawing/thumbnails.ts";
import { importFiles3D } from "../3d/import-files.ts";
import type { PanelProps } from "../app.ts";
import { openPack } from "../packs/open-pack.ts";
import { AddPackButton } from "../rooms/pack-buttons.tsx";
import { IconButton } from "../ui/controls.tsx";
import { FileButton } from "../ui/file-button.tsx";
import { TileButton } from "../ui/lists.tsx";
import { openDialog } from "../ui/open-dialog.ts";
import { familyPage } from "./family-dialog.tsx";
import { addFamily } from "./family-edits.ts";

export function FamilyList({ app }: PanelProps): VNode {
  const { editor } = app;
  const openSettings = (): void => openDialog("family");
  const openKit = (): void => {
    const pack = editor.families.chosen?.kit.rooms?.pack;
    if (pack) openPack(app, pack.name);
    else openDialog("kit");
  };
  const add = (): void => {
    addFamily(editor);
    familyPage.value = "Settings";
    openSettings();
  };
  return (
    <section aria-label="Families">
      <header>
        <h2>Families</h2>
        <FileButton
          label="Add a kit of your own"
          icon={PackagePlus}
          accept=".glb,.gltf,.bin,.obj,.mtl,.blend,.tres,.res,.meshlib,.tscn,.scn,.png,.jpg,.jpeg,.webp"
          onFiles={(files) => importFiles3D(app, files)}
        />
        <IconButton label="Kit sheet" icon={LayoutGrid} disabled={!editor.families.chosen} onClick={openKit} />
        <IconButton
          label="Family settings"
          icon={Settings2}
          disabled={!editor.families.chosen}
          onClick={openSettings}
        />
        <IconButton label="Add a family" icon={Plus} onClick={add} />
      </header>
      {editor.project.families.length === 0 && !editor.project.packs?.length && (
        <div class="no-families">
          <small>Drop a folder of models anywhere on this page, or press + for one of the built-in kits.</small>
          <AddPackButton app={app} wide />
        </div>
      )}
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
