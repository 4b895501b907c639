/** A game's materials as JSON, on their way from the server to the editor. */

import type { Problem } from "../base/problem.ts";
import type { Versions } from "./messages.ts";

export interface MaterialAnswer {
  /** The likeness, as `packMaterials` writes it. The list is empty if the material cannot be read. */
  materials: string;
  problems: Problem[];
  /** The versions of every file that the material was read from, and of those that were missed. */
  versions: Versions;
}

/** The paths of the files in the game and in the project that a family can be given. */
export interface MaterialListing {
  materials: string[];
  physics: string[];
}
