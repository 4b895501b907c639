import { errorOf } from "../base/problem.ts";
import { MAX_COORDINATE, type Vec2, type Vec3 } from "../base/space.ts";
import type { EntityType, FieldDefinition } from "./entities/fields.ts";
import type { Layer } from "./layer.ts";
import type { Level } from "./level.ts";
import type { ImportedTile } from "./map-tile.ts";
import type { Properties } from "./properties.ts";
import type { AtlasSettings, FamilyTexture } from "./settings/atlas-settings.ts";
import type { BakeSettings } from "./settings/bake-settings.ts";
import type { FamilyDrawing, FamilyPhysics } from "./settings/family-settings.ts";
import type { KitSettings } from "./settings/kit-settings.ts";
import type { PackSettings } from "./settings/pack-settings.ts";
import type { PaletteSettings } from "./settings/palette-settings.ts";
import { type PartRules, sheetsOf } from "./settings/part-rules.ts";
import type { Terrain } from "./settings/terrain.ts";
import { BRICK } from "./storage/brick.ts";
import { GridSpace } from "./tiles/grid.ts";
import type { TileStamp } from "./tiles/stamp.ts";
import { imagesOfTileset, type Tileset } from "./tiles/tileset.ts";

/** `solid` blocks bodies, `area` only notices them (water), and `none` is decoration. */
export const COLLISIONS = ["solid", "area", "none"] as const;
export type Collision = (typeof COLLISIONS)[number];

/** A kind of cell that a person paints in 3D levels, such as grass. */
export interface Family extends FamilyDrawing, FamilyPhysics, PaletteSettings {
  name: string;
  /**
   * The name of one of the project's kits, a path, or a built-in kit such as `meadow/grass`. With `meadow` alone, the
   * family's name chooses the kit.
   */
  kit: string;
  /** The other families that count as neighbours in this one's masks. It need not be mutual. */
  joins: readonly string[];
  /** Whether an outline that goes in steps becomes a diagonal line. This changes the colliders too. */
  diagonals?: boolean;
  /**
   * Whether scenery that is painted above a ramp or stairs comes down onto them, collider and all. When this is left out,
   * only a family with no collision does. All scenery follows sloping ground.
   */
  followsRamps?: boolean;
  /** The kit's own collision is used when this is left out. */
  collision?: Collision;
  /** A colour, written as `#rrggbb`, that is multiplied into the kit's colours. */
  tint?: string;
  texture?: FamilyTexture;
  /** Custom data for the game. It is written as metadata in Godot, and as `extras` in glTF. */
  data?: Properties;
  /** Whether navigation goes around an `area` family. The kit decides when this is left out. */
  blocksNavigation?: boolean;
}

/** Where the editor's Export button writes. */
export interface ExportTarget {
  /** A folder for Godot, or a `.glb` file, relative to the project's folder. */
  to: string;
  onSave: boolean;
  /** Adds collision nodes to a GLB. */
  colliders: boolean;
  /** When this is false, a GLB has copies in place of instances. */
  instancing?: boolean;
  /** Adds the play scenes and their player, even in a Godot project that is there already. */
  play?: boolean;
}

export const DEFAULT_EXPORT: ExportTarget = { to: "game", onSave: false, colliders: false };

/** The document: all that a person has decided, and nothing that is loaded or worked out from it. */
export interface Project extends PaletteSettings {
  /** The size of a cell, in metres. */
  cellSize: Vec3;
  /** How many columns wide a chunk is. It must be a multiple of 16. */
  chunkSize: number;
  /** The size of a cell in 2D levels, in pixels. It is 16 x 16 by default. */
  tileSize?: Vec2;
  /** What is painted in 3D levels. */
  families: readonly Family[];
  /** What is painted in 2D levels, beside the icons of the part rules. */
  terrain?: readonly Terrain[];
  /** The tiles that are painted one by one in 2D levels. */
  tilesets?: readonly Tileset[];
  /** The patterns of tiles that were saved in the editor, to be painted again. */
  stamps?: readonly TileStamp[];
  parts?: PartRules;
  /** The collision layer of the lowest decks' rails: 8 by default. */
  railLayer?: number;
  /** The types of entity that can be placed, beside the built-in ones. */
  entities?: readonly EntityType[];
  /** The fields that every level has, such as its music. */
  levelFields?: readonly FieldDefinition[];
  kits?: readonly KitSettings[];
  packs?: readonly PackSettings[];
  atlases?: readonly AtlasSettings[];
  /** @internal The tiles of another editor's map that are no part rule's icon, by the name that cells give them. */
  importedTiles?: ReadonlyMap<string, ImportedTile>;
  levels: readonly Level[];
  export?: ExportTarget;
  bake?: BakeSettings;
}

export const DEFAULT_CELL_SIZE: Vec3 = [1, 1, 1];
const DEFAULT_TILE_SIZE: Vec2 = [16, 16];
export const DEFAULT_CHUNK_SIZE = 64;
export const DEFAULT_HEIGHTS = 16;
export const MAX_HEIGHTS = 1024;
/** The most cells in one layer. */
export const MAX_CELLS = 200_000_000;

/** Returns the size of a cell, in pixels: the layer's own, or else the level's, or else the project's. */
export const tileSizeOf = (
  project: Pick<Project, "tileSize">,
  level?: Pick<Level, "grid">,
  layer?: Pick<Layer, "style">,
): Vec2 => layer?.style.tileSize ?? level?.grid?.tileSize ?? project.tileSize ?? DEFAULT_TILE_SIZE;

/** @internal Where the cells of a 2D level lie, or those of one of its layers before that is moved by its offset. */
export const gridSpaceOf = (
  project: Pick<Project, "tileSize">,
  level: Pick<Level, "grid">,
  layer?: Pick<Layer, "style">,
): GridSpace => new GridSpace(layer?.style.grid ?? level.grid ?? {}, tileSizeOf(project, level, layer));

/** @internal The paths of all the images that a project's 2D levels may show. */
export const imagesOf = ({ parts, terrain = [], tilesets = [], levels }: Project): string[] => [
  ...sheetsOf(parts),
  ...terrain.flatMap(({ sheet }) => sheet || []),
  ...tilesets.flatMap(imagesOfTileset),
  ...levels.flatMap(({ layers }) => layers.flatMap(({ style }) => style.image?.path ?? [])),
];

const isSize = (size: readonly number[], length: number): boolean =>
  size?.length === length &&
  Array.from(size).every((side) => typeof side === "number" && side > 0 && side <= MAX_COORDINATE);

/** Throws for sizes that nothing can be built with. A project that a program made has not been through the schema. */
export function checkSizes({ cellSize, chunkSize, tileSize = DEFAULT_TILE_SIZE }: Omit<Project, "levels">): void {
  const checks = [
    ["cellSize", cellSize, isSize(cellSize, 3), "three numbers above 0, such as [1, 1, 1]"],
    ["tileSize", tileSize, isSize(tileSize, 2), "two numbers above 0, such as [16, 16]"],
    [
      "chunkSize",
      chunkSize,
      Number.isInteger(chunkSize / BRICK) && isSize([chunkSize], 1),
      `a multiple of ${BRICK}, such as 64`,
    ],
  ] as const;
  for (const [name, value, isGood, wanted] of checks) {
    const found = Array.isArray(value) ? `[${value.join(", ")}]` : value;
    if (!isGood) throw errorOf("invalid-value", `The project's ${name} is ${found}. Give ${wanted}.`);
  }
}
