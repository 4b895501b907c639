import type { LevelKind } from "./level.ts";
import type { MapTile } from "./map-tile.ts";
import type { Family, Project } from "./project.ts";
import type { PartRule } from "./settings/part-rules.ts";
import type { Terrain } from "./settings/terrain.ts";
import type { Tileset } from "./tiles/tileset.ts";

/** What the name in a cell's `family` stands for. A 3D level has only families, and a 2D level has the other kinds. */
export type TileDefinition =
  | { kind: "family"; family: Family }
  | { kind: "terrain"; terrain: Terrain }
  | { kind: "tileset"; tileset: Tileset }
  | { kind: "part"; rule: PartRule }
  /** A tile of another editor's map that is drawn as it stands. */
  | { kind: "scenery"; tile: MapTile }
  /** A tile of another editor's map that is meant as an icon, but that no rule matches. */
  | { kind: "unmatched icon"; tile: MapTile };

export type TileDefinitions = ReadonlyMap<string, TileDefinition>;

type Entry = readonly [name: string, definition: TileDefinition];

/** All that can be painted in one kind of level, by name. The two kinds may use one name for different things. */
export function tileDefinitions(
  project: Pick<Project, "families" | "terrain" | "tilesets" | "parts" | "importedTiles">,
  levelKind: LevelKind,
): TileDefinitions {
  if (levelKind === "3d") return new Map(project.families.map((family) => [family.name, { kind: "family", family }]));
  const { importedTiles = [], parts, terrain = [], tilesets = [] } = project;
  // Part rules from another file may repeat a name. The later entry in this list then wins.
  return new Map([
    ...tilesets.map((tileset): Entry => [tileset.name, { kind: "tileset", tileset }]),
    ...[...importedTiles].map(
      ([name, { tile, isScenery }]): Entry => [name, { kind: isScenery ? "scenery" : "unmatched icon", tile }],
    ),
    ...(parts?.rules ?? []).map((rule): Entry => [rule.kind, { kind: "part", rule }]),
    ...terrain.map((each): Entry => [each.name, { kind: "terrain", terrain: each }]),
  ]);
}
