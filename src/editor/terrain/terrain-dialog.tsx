import type { VNode } from "preact";
import type { Vec2 } from "../../base/space.ts";
import {
  ENTERING_BRIDGE,
  LAYOUT_NAMES,
  type LayoutName,
  ON_BRIDGE,
  TERRAIN_ROLES,
  type TerrainRole,
} from "../../model/settings/terrain.ts";
import type { PanelProps } from "../app.ts";
import { deletionWithCells } from "../core/rename-and-delete.ts";
import { PathChoice, UploadButtons } from "../server/path-field.tsx";
import { Check, Choice, ProblemLines, Row } from "../ui/controls.tsx";
import { PropertyFields } from "../ui/property-fields.tsx";
import { JoinsRow, NameRow, PIXELS, VectorRow } from "../ui/rows.tsx";
import { SettingsDialog } from "../ui/settings-dialog.tsx";
import { DefaultLayerRows, ShadowRow } from "./default-layer-rows.tsx";
import { likelierTileSize } from "./import-terrain.ts";
import { changeTerrain, removeTerrain, renameTerrain, resizeTiles } from "./terrain-edits.ts";
import { BLOB, TerrainSample } from "./terrain-sample.tsx";
import { TileSizeRow } from "./tile-size-row.tsx";
import type { TerrainProps } from "./variant-form.tsx";
import { VariantForm } from "./variant-form.tsx";

const LAYOUT_TEXTS: Record<LayoutName, string> = {
  "blob-12x4": "47 tiles, 12 x 4, as in Godot",
  "boxes-12x4": "47 tiles, 12 x 4, box first",
  "boxes-11x5": "47 tiles, 11 x 5",
  "sides-4x4": "16 by sides",
  "boxes-4x4": "16 by sides, box first",
  "corners-4x4": "16 by corners (dual grid)",
  "strip-5x1": "A strip of 5",
  single: "One tile",
  "box-3x3": "A 3 x 3 box",
  "rpg-maker-2x3": "RPG Maker, 2 x 3",
};
const ROLES: Record<TerrainRole, [name: string, note: string]> = {
  ground: ["Ground", "It lies at its layer's height."],
  ramp: ["Ramp", "It joins land of different heights."],
  deck: ["Deck", "A bridge, walked both on and under. Its entrances and rails are worked out."],
  decoration: ["Decoration", "It leaves the ground beneath as it is."],
};
const isWalkedOn = (role: string | undefined): boolean => role === "deck" || role === "ramp";

export function TerrainDialog({ app: { editor, view2D } }: PanelProps): VNode | null {
  const terrain = editor.tiles.chosenTerrain;
  if (!terrain) return null;
  const props: TerrainProps = {
    editor,
    art: view2D.art,
    terrain,
    change: (settings) => changeTerrain(editor.document, terrain.name, settings),
  };
  return (
    <SettingsDialog
      editor={editor}
      kind="columns"
      title={`Terrain: ${terrain.name}`}
      deletion={deletionWithCells(editor.document, terrain.name, removeTerrain)}
    >
      <SheetForm {...props} />
      <BehaviourForm {...props} />
      <VariantForm {...props} />
    </SettingsDialog>
  );
}

function SheetForm({ editor, art, terrain, change }: TerrainProps): VNode {
  const { tiles, problems } = art.ofTerrain(terrain);
  const sheet = art.sheets.get(terrain.sheet);
  const likelier = sheet && !terrain.origin ? likelierTileSize(sheet, editor.tiles.tileSize) : undefined;
  const layout = terrain.layout ?? tiles?.layout;
  const setSheet = (path: string): unknown => path && change({ sheet: path });
  return (
    <section aria-label="How it looks">
      <h3>How it looks</h3>
      <NameRow
        name={terrain.name}
        among={editor.tiles.names}
        onChange={(name) => renameTerrain(editor, terrain.name, name)}
      />
      <Row label="Sheet">
        <PathChoice label="Sheet" value={terrain.sheet} folders={false} onChange={setSheet} />
        <UploadButtons notices={editor.notices} label="Sheet" folders={false} onChange={setSheet} />
      </Row>
      <Row label="Layout">
        <Choice
          label="Layout"
          value={layout ?? ""}
          options={[...(layout ? [] : [["", "Choose one…"] as const]), ...Object.entries(LAYOUT_TEXTS)]}
          onChange={(name) => change({ layout: LAYOUT_NAMES.find((each) => each === name) })}
        />
      </Row>
      <TileSizeRow editor={editor} />
      {likelier && (
        <Row label="" note="The image has the shape of a layout with tiles of that size.">
          <button type="button" class="filled" onClick={() => resizeTiles(editor, likelier)}>
            Use {likelier.join(" x ")}
          </button>
        </Row>
      )}
      <VectorRow
        label="Origin"
        note="The column and row of its first tile."
        value={terrain.origin ?? [0, 0]}
        limits={{ ...PIXELS, min: 0 }}
        onChange={(origin: Vec2) => change({ layout, origin: origin.some(Boolean) ? origin : undefined })}
      />
      <ProblemLines problems={problems} />
      {tiles && (
        <figure class="blob" aria-label="Preview">
          <TerrainSample editor={editor} art={art} terrain={terrain} rows={BLOB} size={23} />
          <small>If the edges do not meet, try another layout.</small>
        </figure>
      )}
    </section>
  );
}

function BehaviourForm({ editor, terrain, change }: TerrainProps): VNode {
  const { role = "ground", joins = [] } = terrain;
  const others = [...editor.tiles.terrains.keys()].filter((name) => name !== terrain.name);
  const setRole = (name: string): void =>
    change({ role: TERRAIN_ROLES.find((each) => each === name), ...(isWalkedOn(name) && { collision: undefined }) });
  return (
    <section aria-label="What it does">
      <h3>What it does</h3>
      <Row label="Role" note={ROLES[role][1]}>
        <Choice
          label="Role"
          value={role}
          options={TERRAIN_ROLES.map((each) => [each, ROLES[each][0]])}
          onChange={setRole}
        />
      </Row>
      {!isWalkedOn(role) && (
        <Row label="Collision">
          <Check
            label="Solid: it blocks bodies"
            checked={terrain.collision === "solid"}
            onChange={(solid) => change({ collision: solid ? "solid" : undefined })}
          />
        </Row>
      )}
      <JoinsRow others={others} joins={joins} onChange={(next) => change({ joins: next })} />
      {role === "deck" && <ShadowRow editor={editor} terrain={terrain} change={change} />}
      <DefaultLayerRows editor={editor} terrain={terrain} change={change} />
      <h3>Custom data</h3>
      <PropertyFields
        own={terrain.data}
        reserved={[ENTERING_BRIDGE, ON_BRIDGE]}
        onChange={(data) => change({ data: Object.keys(data).length > 0 ? data : undefined })}
      />
    </section>
  );
}
