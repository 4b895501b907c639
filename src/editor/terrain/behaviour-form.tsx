import type { VNode } from "preact";
import {
  ENTERING_BRIDGE,
  ON_BRIDGE,
  paintsPlainTiles,
  TERRAIN_ROLES,
  type Terrain,
  type TerrainRole,
} from "../../model/settings/terrain.ts";
import { isTopDown } from "../core/level-kinds.ts";
import { Choice, Row } from "../ui/controls.tsx";
import { PropertyFields } from "../ui/property-fields.tsx";
import { JoinsRow, NameRow } from "../ui/rows.tsx";
import { DefaultLayerRows, ShadowRow } from "./default-layer-rows.tsx";
import { renameTerrain } from "./terrain-edits.ts";
import type { TerrainProps } from "./terrain-props.ts";

const ROLES: Record<TerrainRole, [name: string, note: string]> = {
  ground: ["Ground", "It lies at its layer's height."],
  ramp: ["Ramp", "It joins land of different heights."],
  deck: ["Deck", "A bridge, walked both on and under. Its entrances and rails are worked out."],
  decoration: ["Decoration", "It leaves the ground beneath as it is."],
};
const isWalkedOn = (role: string | undefined): boolean => role === "deck" || role === "ramp";

/** The choices of collision. The first is what a terrain of this role has by default. */
function collisionsOf(role: TerrainRole): [value: string, text: string][] {
  const all: [string, string][] = [
    ["", role === "decoration" ? "None" : "Solid in a side view"],
    ["solid", "Always solid"],
    ["none", "None"],
  ];
  return all.filter(([value]) => value !== (role === "decoration" ? "none" : isWalkedOn(role) && "solid"));
}

const PAINTS = {
  terrain: ["Terrain", undefined],
  tiles: [
    "Plain tiles",
    "It fits in with the tiles that are there, as in Tiled. Each tile has its own collision and data.",
  ],
} as const;

/** The column of the terrain dialog that says what a terrain means in a level. */
export function BehaviourForm(props: TerrainProps): VNode {
  const { editor, terrain, change } = props;
  const paints = paintsPlainTiles(terrain) ? "tiles" : "terrain";
  return (
    <section aria-label="What it does">
      <h3>What it does</h3>
      <NameRow
        name={terrain.name}
        among={editor.tiles.names}
        onChange={(name) => renameTerrain(editor, terrain.name, name)}
      />
      {terrain.tileset !== undefined && (
        <Row label="Paints" note={PAINTS[paints][1]}>
          <Choice
            label="Paints"
            value={paints}
            options={Object.entries(PAINTS).map(([key, [text]]) => [key, text])}
            onChange={(key) => change({ paintsTiles: key === "tiles" || undefined })}
          />
        </Row>
      )}
      {paints === "terrain" ? <CellRows {...props} /> : <Joins {...props} />}
    </section>
  );
}

function Joins({ editor, terrain, change }: TerrainProps): VNode {
  const others = [...editor.tiles.terrains.keys()].filter((name) => name !== terrain.name);
  return <JoinsRow others={others} joins={terrain.joins ?? []} onChange={(joins) => change({ joins })} />;
}

/** The settings of a terrain's own cells. Plain tiles have none of them. */
function CellRows(props: TerrainProps): VNode {
  const { editor, terrain, change } = props;
  const { role = "ground" } = terrain;
  const setRole = (name: string): void =>
    change({
      role: TERRAIN_ROLES.find((each) => each === name),
      ...(isWalkedOn(name) && terrain.collision === "solid" && { collision: undefined }),
    });
  return (
    <>
      <Row label="Role" note={isTopDown(editor.level) ? ROLES[role][1] : undefined}>
        <Choice
          label="Role"
          value={role}
          options={TERRAIN_ROLES.map((each) => [each, ROLES[each][0]])}
          onChange={setRole}
        />
      </Row>
      <Row label="Collision">
        <Choice
          label="Collision"
          value={role === "decoration" && terrain.collision === "none" ? "" : (terrain.collision ?? "")}
          options={collisionsOf(role)}
          onChange={(value) => change({ collision: (value || undefined) as Terrain["collision"] })}
        />
      </Row>
      <Joins {...props} />
      {role === "deck" && <ShadowRow editor={editor} terrain={terrain} change={change} />}
      <DefaultLayerRows editor={editor} terrain={terrain} change={change} />
      <h3>Custom data</h3>
      <PropertyFields
        own={terrain.data}
        reserved={[ENTERING_BRIDGE, ON_BRIDGE]}
        onChange={(data) => change({ data: Object.keys(data).length > 0 ? data : undefined })}
      />
    </>
  );
}
