/** What the editor and its server say about models that were dropped. */

import type { ImportProposal } from "../assets/packs/sorting/propose-import.ts";
import { isImagePath } from "../base/image-formats.ts";
import { isModelPath } from "../base/model-formats.ts";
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
