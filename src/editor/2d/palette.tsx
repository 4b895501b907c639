import { useSignal } from "@preact/signals";
import { PackagePlus, Plus, Settings2 } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { PanelProps } from "../app.ts";
import { isTopDown } from "../core/level-kinds.ts";
import { RuleButton } from "../part-rules/rule-button.tsx";
import { addRule } from "../part-rules/rule-edits.ts";
import { addStarterRules } from "../part-rules/starter-rules.ts";
import { addStarterTerrain } from "../terrain/starter-terrain.ts";
import { TerrainSample, THUMBNAIL } from "../terrain/terrain-sample.tsx";
import { AddSheetButton, TilesButtons, TilesPage } from "../tilesets/tiles-page.tsx";
import { IconButton, setter } from "../ui/controls.tsx";
import { TileButton } from "../ui/lists.tsx";
import { openDialog } from "../ui/open-dialog.ts";

const PAGES = ["Tiles", "Terrain", "Icons"] as const;
type Page = (typeof PAGES)[number];

/** The palette of a 2D level has a page each for tiles, terrain and icons. It turns to the page of whatever is chosen. */
export function Palette2D({ app }: PanelProps): VNode {
  const { editor } = app;
  const { level } = editor;
  const { chosenName: kind, chosenTerrain: terrain, chosenTileset: tileset } = editor.tiles;
  const own: Page = tileset ? "Tiles" : terrain || (!kind && isTopDown(level)) ? "Terrain" : "Icons";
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
  const [Buttons, Content] = {
    Tiles: [TilesButtons, TilesPage],
    Terrain: [TerrainButtons, TerrainPage],
    Icons: [IconButtons, IconPage],
  }[page.value];
  return (
    <section
      aria-label={page.value}
      class={page.value === "Tiles" ? "tiles-page" : ""}
      style={{ "--rows": level.layers.length + editor.project.levels.length }}
    >
      <header>
        {tabs}
        <Buttons app={app} />
      </header>
      <Content app={app} />
      {!kind && page.value !== "Tiles" && (
        <div class="starter-set">
          <AddSheetButton app={app} wide />
        </div>
      )}
    </section>
  );
}

function TerrainButtons({ app }: PanelProps): VNode {
  const { editor } = app;
  return (
    <>
      <IconButton
        label="Terrain settings"
        icon={Settings2}
        disabled={!editor.tiles.chosenTerrain}
        onClick={() => openDialog("terrain")}
      />
      <AddSheetButton app={app} />
    </>
  );
}

function IconButtons({ app }: PanelProps): VNode {
  const { editor } = app;
  const openSettings = (): void => openDialog("rule");
  return (
    <>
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

function TerrainPage({ app }: PanelProps): VNode {
  const { editor } = app;
  if (editor.tiles.terrains.size === 0) {
    return (
      <StarterSet label="Add the village set" onClick={() => addStarterTerrain(app)}>
        There is no terrain yet. Import a sheet of your own, or start with grass, water, hills, paths and bridges.
      </StarterSet>
    );
  }
  return (
    <div class="tiles icons">
      {[...editor.tiles.terrains.values()].map((terrain) => (
        <TileButton
          key={terrain.name}
          name={terrain.name}
          chosen={terrain.name === editor.tiles.chosenName}
          onChoose={() => editor.chooseTile(terrain.name)}
          onOpen={() => openDialog("terrain")}
        >
          <TerrainSample editor={editor} art={app.view2D.art} terrain={terrain} rows={THUMBNAIL} size={16} />
        </TileButton>
      ))}
      <StarterTile name="Village set" label="Add the village set" onClick={() => addStarterTerrain(app)} />
    </div>
  );
}

function IconPage({ app }: PanelProps): VNode {
  const { editor } = app;
  const platformer = { label: "Add the platformer set", onClick: () => addStarterRules(app, "platformer") };
  const village = { label: "Add the village's icons", onClick: () => addStarterRules(app, "village") };
  if (editor.tiles.rules.size === 0) {
    return isTopDown(editor.level) ? (
      <StarterSet {...village}>
        There are no icons yet. Add a rule of your own, or start with houses, trees and villagers.
      </StarterSet>
    ) : (
      <StarterSet {...platformer}>
        There are no icons yet. Add a rule of your own, or start with platforms, stairs, doors and lifts that are ready
        to play.
      </StarterSet>
    );
  }
  return (
    <div class="tiles icons">
      {[...editor.tiles.rules.keys()].map((kind) => (
        <RuleButton key={kind} app={app} kind={kind} />
      ))}
      <StarterTile name="Platformer set" {...platformer} />
      <StarterTile name="Village set" {...village} />
    </div>
  );
}

/** Offers a starter set after all that the project has. */
function StarterTile({ name, label, onClick }: { name: string; label: string; onClick(): unknown }): VNode {
  return (
    <button type="button" class="starter-tile" title={label} aria-label={label} onClick={onClick}>
      <PackagePlus aria-hidden />
      <span>{name}</span>
    </button>
  );
}

function StarterSet({
  label,
  onClick,
  children,
}: {
  label: string;
  onClick(): unknown;
  children: ComponentChildren;
}): VNode {
  return (
    <div class="starter-set">
      <p>{children}</p>
      <IconButton label={label} tip="" icon={PackagePlus} wide class="primary" onClick={onClick} />
    </div>
  );
}
