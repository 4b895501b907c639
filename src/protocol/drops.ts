/** What the editor and its server say about models and maps that were dropped. */

import type { ImportProposal } from "../assets/packs/sorting/propose-import.ts";
import { isImagePath } from "../base/image-formats.ts";
import { isModelPath } from "../base/model-formats.ts";
import type { Problem } from "../base/problem.ts";
import type { ProjectFile } from "../formats/project/write.ts";
import type { PackedModels } from "./packed-models.ts";

/** How many of a drop's models have been read. */
export interface DropProgress {
  done: number;
  total: number;
}

export interface ReadDrop {
  packed: PackedModels;
  proposal: ImportProposal;
  isOneKit: boolean;
}

/** A pack's terms stay with its models. */
export const isLicenceFile = (path: string): boolean =>
  /(^|\/)(licen[cs]e|copying|credits)[^/.]*(\.(txt|md))?$/i.test(path);

/** Whether a file may be part of a kit or a pack. */
export const isModelDropFile = (path: string): boolean =>
  isModelPath(path) ||
  isImagePath(path) ||
  isLicenceFile(path) ||
  /\.(bin|mtl|tres|res|meshlib|mesh|material|tscn|scn|gdshader)$/i.test(path);

/** Whether a file may be a Tiled, LDtk or Godot map, or something that one needs. */
export const isMapDropFile = (path: string): boolean =>
  isImagePath(path) ||
  /\.(tm[xj]|ts[xj]|t[xj]|xml|json|world|tiled-project|ldtkl?)$/i.test(path) ||
  /\.(t?scn|t?res|material|gd|gdshader(inc)?|import|uid|godot|ogg|wav|mp3|ttf|otf)$/i.test(path);

export interface ImportedMaps {
  /** The files of a project for each map. They are not on disk, but the images and scenes that they name are. */
  projects: ProjectFile[][];
  /** The names of the files that the maps need and the drop lacks. */
  missing: string[];
  problems: Problem[];
}
