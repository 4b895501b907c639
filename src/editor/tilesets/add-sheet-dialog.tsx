import { useSignal } from "@preact/signals";
import { Blend, LayoutGrid, Mountain } from "lucide-preact";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { countTiles } from "../../assets/tilesets/sheet-grid.ts";
import { TilesetTiles } from "../../assets/tilesets/tiles.ts";
import { counted } from "../../base/problem.ts";
import type { Tileset } from "../../model/tiles/tileset.ts";
import type { PanelProps } from "../app.ts";
import { SheetView } from "../sheets/sheet-view.tsx";
import { Choice, IconButton, Pages, ProblemLines, Row, setter } from "../ui/controls.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { closeDialog, dialogs } from "../ui/open-dialog.ts";
import { NameRow } from "../ui/rows.tsx";
import { addBackdrop, addSeparateImages, addSheet, addToTileset, tilesOfImages } from "./add-images.ts";
import { type DroppedImage, type ImageDrop, imageDrop } from "./dropped-images.ts";
import { AnchorRow, GridPreview, GridRows, TileSizeRow } from "./grid-form.tsx";
import { type DropReading, proposeForImages, proposeForSheet, proposeReading } from "./proposals.ts";
import { TilesetSheet } from "./tileset-sheet.ts";

const READINGS_OF_ONE: Record<DropReading, string> = { sheet: "A sheet", images: "One tile", backdrop: "A backdrop" };
const READINGS_OF_MANY = { images: "A tile each", sheet: "A sheet each" } as Record<DropReading, string>;

const USES = [
  ["tiles", "Tiles", LayoutGrid, "You pick tiles from the sheet, and paint them as they are."],
  ["terrain", "Terrain", Mountain, "You paint areas, and their edges and corners are chosen for you."],
  ["both", "Both", Blend, "You paint any tile as it is, and mark a part of the sheet as terrain."],
] as const;

/** Asks what dropped images are for, and how a sheet is cut. */
export function AddSheetDialog({ app }: PanelProps): VNode | null {
  const drop = imageDrop.value;
  return drop ? <DropForm key={drop} app={app} drop={drop} /> : null;
}

function ImagesPreview({ images }: { images: readonly DroppedImage[] }): VNode {
  const sheet = useMemo(() => {
    const byPath = new Map(images.map(({ path, sheet }) => [path, sheet]));
    const tileset: Tileset = { name: "", tileSize: [1, 1], tiles: tilesOfImages([...byPath.keys()]) };
    const sizes = new Map(images.map(({ path, sheet }) => [path, sheet.size]));
    return new TilesetSheet(new TilesetTiles(tileset, sizes), (path) => byPath.get(path));
  }, [images]);
  if (images.length === 1) {
    const [{ sheet: only }] = images;
    return (
      <SheetView
        label="Image"
        sheet={only}
        grid={{ tileSize: only.size }}
        showsAll
        caption={() => `${only.size.join(" x ")} pixels`}
      />
    );
  }
  return (
    <SheetView
      label="Images"
      sheet={sheet.picture}
      grid={sheet.grid}
      caption={(at) => (at && images[sheet.tileAt(at)?.[0] ?? -1]?.path) ?? counted(images.length, "image")}
    />
  );
}

function DropForm({ app, drop: { images, problems } }: PanelProps & { drop: ImageDrop }): VNode {
  const { editor } = app;
  const reading = useSignal(useMemo(() => proposeReading(images), [images]));
  /** Of several sheets, the one that is being asked about. */
  const index = useSignal(0);
  const image = images[index.value];
  const isSheet = reading.value === "sheet";
  const proposal = useMemo(
    () => (isSheet ? proposeForSheet(editor, image) : proposeForImages(editor, images)),
    [isSheet, image],
  );
  /** What the person has changed. It is dropped with the proposal that it was made on. */
  const changes = useSignal({ proposal, ...proposal, into: "" });
  const { tileset: draft, use, into } = changes.value.proposal === proposal ? changes.value : { ...proposal, into: "" };
  const change = (more: Partial<typeof changes.value>): void =>
    setter(changes)({ proposal, tileset: draft, use, into, ...more });
  const changeDraft = (more: Partial<Tileset>): void => change({ tileset: { ...draft, ...more } });
  const isBusy = useSignal(false);
  const isLast = !isSheet || index.value === images.length - 1;
  const collections = [...editor.tiles.tilesets.values()].filter(({ sheet }) => sheet === undefined);
  const joined = reading.value === "images" ? editor.tiles.tilesets.get(into) : undefined;

  const close = (): void => {
    if (dialogs.value.open === "add sheet") closeDialog();
    imageDrop.value = undefined;
  };
  const goOn = (): void => {
    if (isLast) close();
    else [index.value, dialogs.value] = [index.value + 1, { open: "add sheet" }];
  };
  const accept = async (): Promise<void> => {
    isBusy.value = true;
    try {
      if (isSheet) await addSheet(app, image, draft, use);
      else if (reading.value === "backdrop") await addBackdrop(app, image, draft.name);
      else await (joined ? addToTileset(app, images, joined) : addSeparateImages(app, images, draft));
      editor.notices.close("sheet");
      goOn();
    } catch (error) {
      editor.notices.fail("sheet", "Nothing was added.", error);
    }
    isBusy.value = false;
  };

  const fits = !isSheet || !countTiles(draft, image.sheet.size).includes(0);
  const footer = (
    <>
      <span class="grow" />
      {!isLast && (
        <button type="button" class="filled" onClick={goOn}>
          Skip
        </button>
      )}
      <button type="button" class="filled" onClick={close}>
        Cancel
      </button>
      <button type="button" class="primary" disabled={!fits || isBusy.value} onClick={accept}>
        Add
      </button>
    </>
  );
  const which = isSheet && images.length > 1 ? ` (${index.value + 1} of ${images.length})` : "";
  const title = `Add ${isSheet || images.length === 1 ? image.file.name : counted(images.length, "image")}${which}`;
  return (
    <Dialog title={title} kind="columns" onClose={close} footer={footer}>
      <div class="cutting">
        {isSheet ? (
          <GridPreview key={image} sheet={image.sheet} draft={draft} onChange={changeDraft} />
        ) : (
          <ImagesPreview images={images} />
        )}
        <div class="form">
          {index.value === 0 && (
            <Pages
              label="What this is"
              pages={images.length === 1 ? READINGS_OF_ONE : READINGS_OF_MANY}
              chosen={reading}
            />
          )}
          {reading.value === "images" && collections.length > 0 && (
            <Row label="Tileset">
              <Choice
                label="Tileset"
                value={into}
                options={[["", "A new one"], ...collections.map(({ name }) => name)]}
                onChange={(name) => change({ into: name })}
              />
            </Row>
          )}
          {!joined && (
            <NameRow name={draft.name} among={editor.tiles.names} onChange={(name) => changeDraft({ name })} />
          )}
          {isSheet && (
            <>
              <GridRows sheet={image.sheet} draft={draft} onChange={changeDraft} />
              <h3>Use it as</h3>
              <fieldset class="sources three" aria-label="Use it as">
                {USES.map(([key, label, icon]) => (
                  <IconButton
                    key={key}
                    label={label}
                    tip=""
                    icon={icon}
                    wide
                    pressed={use === key}
                    onClick={() => change({ use: key })}
                  />
                ))}
              </fieldset>
              <small>{USES.find(([key]) => key === use)?.[3]}</small>
            </>
          )}
          {reading.value === "images" && !joined && (
            <>
              <TileSizeRow
                label="Cell size"
                note="An empty level takes this size. Images keep their own."
                draft={draft}
                onChange={changeDraft}
              />
              <AnchorRow draft={draft} onChange={changeDraft} />
            </>
          )}
          {reading.value === "backdrop" && <small>The picture is shown on a new layer, behind all others.</small>}
          {problems.length > 0 && <p class="warning">Left out {counted(problems.length, "image")}:</p>}
          <ProblemLines problems={problems} />
        </div>
      </div>
    </Dialog>
  );
}
