/** What the editor and its server say to each other. It is private to the two, which always ship together. */

import { isImagePath } from "../base/image-formats.ts";
import type { Problem } from "../base/problem.ts";
import { NUMBERING_FILE } from "../formats/import/atlas/numbering.ts";
import type { ProjectFile } from "../formats/project/write.ts";
import type { Atlas, AtlasMap } from "../geometry/atlas.ts";

/** By path from the project's folder: a hash of the file, or of a folder's names, or `ABSENT`. */
export type Versions = Record<string, string>;
export const ABSENT = "absent";

/** On every answer about a path, errors included. */
export const VERSION_HEADER = "x-version";
/** `width height channels bytesPerSample`, with the raw samples as the body. */
export const IMAGE_HEADER = "x-image";

/** A tab's unsaved work. */
export interface Draft {
  tab: string;
  time: number;
  /** The files on disk that it was made from. */
  base: Versions;
  files: ProjectFile[];
  /** The texts that those files had, for each that the tab changed or deleted. A draft of release 0.1 lacks them. */
  before?: ProjectFile[];
}

/** What the server sends over a tab's WebSocket. It says "alive" so often that a tab can tell when it hangs. */
export type ServerEvent = "alive" | "changed";
export const HEARTBEAT_MS = 1000;

export interface Greeting {
  folder: string;
  /** The tabs that are connected now. */
  tabs: string[];
  drafts: Draft[];
}

export interface SaveRequest {
  write: ProjectFile[];
  remove: string[];
  /** The save is refused with `CONFLICT` unless the disk still has these. */
  expected: Versions;
}

export const CONFLICT = 409;

/** Refuses an export outside the project's folder. The problem's `file` is the place, which a second request may `allow`. */
export const NEEDS_CONSENT = 428;

/** A part of the report of `build`. */
export interface ExportResult {
  /** The full path of the folder or file that was exported to. */
  place: string;
  written: string[];
  removed: string[];
  others?: string[];
  outside?: string[];
  mainScene?: string;
  problems: Problem[];
}

/** The `about` field of a form whose other fields, named after the atlas's maps, hold their pixels. */
export interface AboutAtlas {
  /** Missing if it cannot be read. */
  atlas?: Omit<Atlas, "maps">;
  sizes: [map: AtlasMap, width: number, height: number][];
  problems: Problem[];
  /** Of every file and folder that went into it. */
  versions: Versions;
}

/** What an atlas or a part rule could be made of, by paths from the project's folder. */
export interface Sources {
  images: string[];
  folders: string[];
  scenes: string[];
}

/** All that a folder of textures may consist of. */
export const isAtlasFile = (path: string): boolean => isImagePath(path) || path.split("/").at(-1) === NUMBERING_FILE;

/** All that a dropped kit may consist of. */
export const KIT_FILE = /\.(glb|gltf|bin|obj|mtl|blend|tres|png|jpe?g)$/i;
