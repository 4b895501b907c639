import { useSignal } from "@preact/signals";
import { ImagePlus, ImageUp, PackagePlus, Plus, Settings2 } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { DialogName, Editor } from "../core/editor.ts";
import { addRule, addStarterSet, importSheet } from "../part-rules/rule-edits.ts";
import { addStarterTerrain, importTerrain } from "../terrain/terrain-edits.ts";
import { IconButton, type PanelProps, setter } from "../ui/controls.tsx";
import { RuleIcon } from "../ui/drawing.tsx";
import { FileButton } from "../ui/file-button.tsx";
import { TerrainSample, THUMBNAIL } from "../terrain/terrain-sample.tsx";
import { TileButton } from "../ui/tile-button.tsx";

const PAGES = ["Terrain", "Icons"] as const;
type Page = (typeof PAGES)[number];

/** What is painted in a 2D level. It turns to the page of whatever is chosen. */
export function FlatPalette({ app: { editor } }: PanelProps): VNode {
  const { kind, terrain, level } = editor;
  const own: Page = terrain || (!kind && level.view === "top") ? "Terrain" : "Icons";
  const page = useSignal(own);
  useLayoutEffect(() => setter(page)(own), [page, own, kind]);
  const tabs = (
    <div class="tabs">
      {PAGES.map((name) => (
        <button
          key={name}
          type="button"
          aria-label={`${name} page`}
          aria-pressed={page.value === name}
          onClick={() => setter(page)(name)}
        >
          {name}
        </button>
      ))}
    </div>
  );
  const isTerrain = page.value === "Terrain";
  return (
    <section aria-label={page.value} style={{ "--rows": level.layers.length + editor.project.levels.length }}>
      <header>
        {tabs}
        {isTerrain ? <TerrainButtons editor={editor} /> : <IconButtons editor={editor} />}
      </header>
      {isTerrain ? <TerrainPage editor={editor} /> : <IconPage editor={editor} />}
    </section>
  );
}

interface PageProps {
  editor: Editor;
}

function TerrainButtons({ editor }: PageProps): VNode {
  return (
    <>
      <IconButton
        label="Terrain settings"
        icon={Settings2}
        disabled={!editor.tiles.chosenTerrain}
        onClick={() => openDialog("terrain")}
      />
      <FileButton
        label="Import a sheet"
        icon={ImagePlus}
        takes="file"
        accept="image/*"
        onFiles={(files) => importTerrain(editor, files)}
      />
    </>
  );
}

function IconButtons({ editor }: PageProps): VNode {
  const openSettings = (): void => openDialog("rule");
  return (
    <>
      <FileButton
        label="Choose an icon sheet"
        icon={ImageUp}
        takes="file"
        accept="image/*"
        onFiles={(files) => importSheet(editor, files, "icons")}
      />
      <IconButton
        label="Rule settings"
        icon={Settings2}
        disabled={!editor.tiles.chosenRule || editor.tiles.chosenTerrain !== undefined}
        onClick={openSettings}
      />
      <IconButton label="Add a rule" icon={Plus} onClick={() => [addRule(editor), openSettings()]} />
    </>
  );
}

function TerrainPage({ editor }: PageProps): VNode {
  if (editor.tiles.terrains.size === 0) {
    return (
      <Offer label="Add the village set" onClick={() => addStarterTerrain(editor)}>
        There is no terrain yet. Import a sheet of your own, or start with grass, water, hills, paths and bridges.
      </Offer>
    );
  }
  return (
    <div class="tiles icons">
      {[...editor.tiles.terrains.values()].map((terrain) => (
        <KindButton key={terrain.name} editor={editor} kind={terrain.name} settings="terrain">
          <TerrainSample editor={editor} terrain={terrain} rows={THUMBNAIL} size={16} />
        </KindButton>
      ))}
    </div>
  );
}

function IconPage({ editor }: PageProps): VNode {
  if (editor.tiles.rules.size === 0) {
    return (
      <Offer label="Add the platformer set" onClick={() => addStarterSet(editor)}>
        There are no icons yet. Add a rule of your own, or start with platforms, stairs, doors and lifts that are ready
        to play.
      </Offer>
    );
  }
  return (
    <div class="tiles icons">
      {[...editor.tiles.rules.keys()].map((kind) => (
        <KindButton key={kind} editor={editor} kind={kind} settings="rule">
          <RuleIcon editor={editor} kind={kind} size={32} />
        </KindButton>
      ))}
    </div>
  );
}

function Offer({
  label,
  onClick,
  children,
}: {
  label: string;
  onClick(): unknown;
  children: ComponentChildren;
}): VNode {
  return (
    <div class="offer">
      <p>{children}</p>
      <IconButton label={label} tip="" icon={PackagePlus} wide class="primary" onClick={onClick} />
    </div>
  );
}

interface KindProps extends PageProps {
  kind: string;
  settings: DialogName;
  children: ComponentChildren;
}

function KindButton({ editor, kind, settings, children }: KindProps): VNode {
  return (
    <TileButton
      name={kind}
      chosen={kind === editor.tiles.chosenName}
      onChoose={() => editor.chooseTile(kind)}
      onOpen={() => openDialog(settings)}
    >
      {children}
    </TileButton>
  );
}
