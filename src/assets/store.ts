import type { Image, OutputFile } from "../base/files.ts";
import type { Problem } from "../base/problem.ts";
import type { Vec2 } from "../base/space.ts";
import type { Atlas } from "../geometry/atlas.ts";
import type { Material } from "../geometry/material.ts";
import type { Project } from "../model/project.ts";
import type { GameScene } from "./game-scene.ts";
import type { Kit } from "./kits/kit.ts";
import type { Pack } from "./packs/pack.ts";
import type { TerrainSheet } from "./terrain/terrain-sheet.ts";
import type { TilesetTiles } from "./tilesets/tiles.ts";
import type { Rgba } from "./tilesets/transparency.ts";

/** An image, a scene or a script that levels need in Godot. */
export interface GameFile {
  /** A `res://` path if it lies in the Godot project that is built into, or else the path of its copy in the output. */
  path: string;
  /** The files to write into the output: this file's copy, and copies of all that it refers to. */
  copies: OutputFile[];
  /** The size of an image, in pixels. */
  size?: Vec2;
  /** The pixels of an image that tiles are cut from, for those that have to be packed again. */
  pixels?: Rgba;
}

/**
 * All that has been loaded for a project. The project names these things, and is saved without them. The compiler reads
 * a store that `load/` has filled once, and the editor keeps its store up to date as files change.
 *
 * A map is replaced whole and never changed in place, so comparing two maps by identity tells whether anything changed.
 */
export class AssetStore {
  /** The kits that are not built in, by the name or the path that families give. Each pack has one too. */
  kits: ReadonlyMap<string, Kit> = new Map();
  packs: ReadonlyMap<string, Pack> = new Map();
  atlases: ReadonlyMap<string, Atlas> = new Map();
  /** The likenesses of the game's materials, by the paths that families give. One that cannot be read is missing. */
  materials: ReadonlyMap<string, Material> = new Map();
  /** The tiles of each terrain, by the terrain's name. */
  sheets: ReadonlyMap<string, TerrainSheet> = new Map();
  /** The tiles of each tileset, by the tileset's name. */
  tilesets: ReadonlyMap<string, TilesetTiles> = new Map();
  /** The 2D images that have been decoded while loading, by their files. */
  images = new Map<string, Image>();
  /** The scenes of entity types and part rules, by the paths that those give. One that cannot be read is missing. */
  scenes: ReadonlyMap<string, GameScene> = new Map();
  /** The files that a Godot export refers to, by the paths that types, fields, part rules, terrain, tiles and materials give. */
  gameFiles: ReadonlyMap<string, GameFile> = new Map();
  /** The errors of the entity types' scenes, and of the families' materials, that are missing from `gameFiles`. They stop only a build for Godot. */
  unusableScenes: ReadonlyMap<string, Problem[]> = new Map();
  /** For another editor's map: the folder from which the paths of its tilesets and its layers' images start. */
  mapFolder: string | undefined;

  constructor(contents: Partial<AssetStore> = {}) {
    Object.assign(this, contents);
  }
}

/** A project with the store that belongs to it, which is all that the pipeline works from. */
export interface ProjectWithAssets {
  project: Project;
  assets: AssetStore;
}

/** The result of loading. The problems may include errors, but only ones that leave the project fit to edit. */
export interface LoadResult extends ProjectWithAssets {
  problems: Problem[];
}
