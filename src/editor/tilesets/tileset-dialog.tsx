import { useSignal } from "@preact/signals";
import { ImageUp, Mountain, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import { countTiles } from "../../assets/tilesets/sheet-grid.ts";
import { counted } from "../../base/problem.ts";
import type { Tileset } from "../../model/tiles/tileset.ts";
import type { PanelProps } from "../app.ts";
import { deleteCounted, deletionWithCells } from "../core/rename-and-delete.ts";
import { Regridding } from "../core/tilesets/regridding.ts";
import { changeTileset } from "../core/tilesets/tileset-edits.ts";
import { regridTileset, removeTileset, renameTileset } from "../core/tilesets/tileset-users.ts";
import { type DroppedFile, uploadImage } from "../server/uploads.ts";
import { IconButton, setter } from "../ui/controls.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { FileButton } from "../ui/file-button.tsx";
import { closeDialog } from "../ui/open-dialog.ts";
import { NameRow, VectorRow } from "../ui/rows.tsx";
import { addTerrainOfTileset } from "./add-images.ts";
import { AnchorRow, GridPreview, GridRows, TileSizeRow } from "./grid-form.tsx";
import { TilesetView } from "./tileset-view.tsx";

const gridText = ({ tileSize, margin = [0, 0], spacing = [0, 0] }: Tileset): string =>
  String([tileSize, margin, spacing]);

export function TilesetDialog({ app }: PanelProps): VNode | null {
  const tileset = app.editor.tiles.chosenTileset;
  return tileset ? <TilesetForm app={app} tileset={tileset} /> : null;
}

/** The changes wait for the Done button, since cutting a sheet again and again would not bring its cells back. */
function TilesetForm({ app, tileset }: PanelProps & { tileset: Tileset }): VNode {
  const { editor, session } = app;
  const { document, notices } = editor;
  const changes = useSignal<Partial<Tileset>>({});
  const change = (more: Partial<Tileset>): void => setter(changes)({ ...changes.value, ...more });
  const draft = { ...tileset, ...changes.value };
  const sheet = session.loader.sheets.get(draft.sheet);
  const isRecut = tileset.sheet !== undefined && gridText(draft) !== gridText(tileset);
  const lost = isRecut && new Regridding(tileset, draft).factor ? (tileset.tiles?.length ?? 0) : 0;
  const fits = !sheet || !countTiles(draft, sheet.size).includes(0);

  const apply = (): void => {
    const { name, ...others } = changes.value;
    if (isRecut) regridTileset(editor, tileset, draft, others);
    else if (Object.keys(others).length > 0) changeTileset(document, "Change tileset", tileset.name, others);
    if (draft.name !== tileset.name) renameTileset(editor, tileset.name, draft.name);
    closeDialog();
  };
  const remove = (): unknown => {
    const user = editor.project.terrain?.find((terrain) => terrain.tileset === tileset.name);
    if (user && tileset.sheet === undefined)
      return notices.tell(`The terrain "${user.name}" is made of these tiles. Delete that first.`);
    return deleteCounted(
      editor,
      deletionWithCells(document, tileset.name, () => [closeDialog(), removeTileset(editor, tileset)]),
    );
  };
  const replaceSheet = async ([{ file }]: readonly DroppedFile[]): Promise<void> => {
    try {
      const path = await uploadImage(file);
      await session.loader.sheets.load([path]);
      change({ sheet: path });
    } catch (error) {
      notices.fail("sheet", "That cannot be used as a sheet.", error);
    }
  };
  const footer = (
    <>
      <IconButton label="Delete" tip="" icon={Trash2} wide class="danger" onClick={remove} />
      <span class="grow" />
      <button type="button" class="filled" onClick={closeDialog}>
        Cancel
      </button>
      <button type="button" class="primary" disabled={!fits} onClick={apply}>
        Done
      </button>
    </>
  );
  return (
    <Dialog title={`Tileset: ${tileset.name}`} kind="columns" onClose={closeDialog} footer={footer}>
      <div class="cutting">
        <div class="tiles-page">
          {sheet ? (
            <GridPreview sheet={sheet} draft={draft} onChange={change} />
          ) : (
            <TilesetView app={app} label="Images" tileset={tileset} chosen={[]} />
          )}
        </div>
        <div class="form">
          <NameRow
            name={draft.name}
            among={editor.tiles.names.filter(({ name }) => name !== tileset.name)}
            onChange={(name) => change({ name })}
          />
          {sheet && <GridRows sheet={sheet} draft={draft} onChange={change} />}
          {tileset.sheet === undefined && (
            <TileSizeRow label="Cell size" note="An empty level takes this size." draft={draft} onChange={change} />
          )}
          {isRecut && <small>Painted cells, stamps and terrain take the tiles that now lie where theirs did.</small>}
          {lost > 0 && (
            <p class="warning">
              This splits or merges tiles, so {counted(lost, "tile")} will lose collision, animation and data.
            </p>
          )}
          <AnchorRow draft={draft} onChange={change} />
          <VectorRow
            label="Offset"
            value={draft.offset ?? ([0, 0] as const)}
            onChange={(offset) => change({ offset: offset.some(Boolean) ? offset : undefined })}
          />
          {tileset.sheet !== undefined && (
            <div class="actions">
              <FileButton
                label="Replace the image"
                icon={ImageUp}
                wide
                takes="file"
                accept="image/*"
                onFiles={replaceSheet}
              />
              <IconButton
                label="Make terrain"
                tip=""
                icon={Mountain}
                wide
                disabled={!sheet || !fits}
                onClick={() => [apply(), addTerrainOfTileset(app, draft)]}
              />
            </div>
          )}
        </div>
      </div>
    </Dialog>
  );
}
