import type { OutputFile } from "../base/files.ts";
import type { Vec2 } from "../base/space.ts";
import type { MapTile } from "../formats/import/maps/tile-map.ts";
import type { ReadSheet } from "../formats/import/terrain-sheet/read.ts";
import type { KittedProject } from "./kits/families.ts";

/** An image, a scene or a script that 2D levels need in Godot. */
export interface GameFile {
  /** As `res://`, where it lies in the Godot project that is built into; or else its copy's, from the output's folder. */
  path: string;
  /** Its copy, and those of all that it needs. */
  copies: OutputFile[];
  /** An image's, in pixels. */
  size?: Vec2;
}

/** A project with all that was loaded for it. */
export interface FlatProject extends KittedProject {
  /** @internal By the paths that rules and tiles give. */
  assets?: ReadonlyMap<string, GameFile>;
  /** @internal By terrain. */
  sheets?: ReadonlyMap<string, ReadSheet>;
  /** @internal By family: the tiles of another editor's map. One that is `asItStands` is no icon, and is only drawn. */
  tiles?: ReadonlyMap<string, { tile: MapTile; asItStands: boolean }>;
}
