/** What the editor and its server say to each other. It is private to the two, which always ship together. */

import { isImagePath } from "../base/image-formats.ts";
import type { Problem } from "../base/problem.ts";
import { NUMBERING_FILE } from "../formats/import/atlas/numbering.ts";
import type { ProjectFile } from "../formats/project/write.ts";
import type { Atlas, AtlasMap } from "../geometry/atlas.ts";

/**
 * The version of each path, relative to the project's folder. A version is a hash of a file's contents or of the names
 * in a folder, or else `ABSENT`.
 */
export type Versions = Record<string, string>;
export const ABSENT = "absent";

/** The header that gives a file's version. Every answer about a path has it, errors included. */
export const VERSION_HEADER = "x-version";
/** The header of a decoded image, which holds `width height channels bytesPerSample`. The body is the raw samples. */
export const IMAGE_HEADER = "x-image";

/** A tab's unsaved work. */
export interface Draft {
  tab: string;
  time: number;
  /** The versions of the files on disk that the work started from. */
  base: Versions;
  files: ProjectFile[];
  /** The earlier text of each file that the tab changed or deleted. A draft from release 0.1 lacks this. */
  before?: ProjectFile[];
}

/**
 * What the server sends over a tab's WebSocket. It sends "alive" at each heartbeat, so that a tab can tell if the
 * server hangs.
 */
export type ServerEvent = "alive" | "changed";
export const HEARTBEAT_MS = 1000;

export interface SessionInfo {
  folder: string;
  /** The tabs that are connected now. */
  tabs: string[];
  drafts: Draft[];
}

export interface SaveRequest {
  write: ProjectFile[];
  remove: string[];
  /** The save is refused with `CONFLICT` unless the files on disk still have these versions. */
  expected: Versions;
}

export const CONFLICT = 409;

/**
 * The status that refuses an export outside the project's folder. The problem's `file` is the export's path, which a
 * second request may pass as `allow`.
 */
export const NEEDS_CONSENT = 428;

/** A part of the report of `build`. */
export interface ExportResult {
  /** The full path of the folder or file that was exported to. */
  place: string;
  written: string[];
  removed: string[];
  others?: string[];
  outside?: string[];
  notes?: string[];
  mainScene?: string;
  problems: Problem[];
}

/**
 * An atlas is sent as form data. This is its `about` field, and the other fields hold the pixels of each map, under the
 * map's name.
 */
export interface AtlasInfo {
  /** This is left out if the atlas cannot be read. */
  atlas?: Omit<Atlas, "maps">;
  sizes: [map: AtlasMap, width: number, height: number][];
  problems: Problem[];
  /** The versions of every file and folder that the atlas was made from. */
  versions: Versions;
}

/** The files and folders that an atlas or a part rule could use, as paths relative to the project's folder. */
export interface ArtList {
  images: string[];
  folders: string[];
}

/** A file of the game, or of the project's folder. */
export interface ListedFile {
  /** The path that the project should give: with `res://` if the file is in the game. */
  path: string;
  /** The same file's path from the project's folder. */
  fromProject: string;
}

export interface GameListing {
  /** The full path of the Godot project that `res://` means, if there is one. */
  game?: string;
  /** The export target of the saved project, by which the game was found. */
  target?: string;
  files: ListedFile[];
}

/** Whether a file may be part of a folder of textures. */
export const isAtlasFile = (path: string): boolean => isImagePath(path) || path.split("/").at(-1) === NUMBERING_FILE;

/** Matches the files that may be part of a kit that is dropped on the editor. */
export const KIT_FILE = /\.(glb|gltf|bin|obj|mtl|blend|tres|png|jpe?g)$/i;
