import type { CutSheet } from "../../formats/import/terrain-sheet/guess-layout.ts";
import type { Terrain } from "../../model/settings/terrain.ts";
import type { Art2D } from "../2d/art.ts";
import type { Editor } from "../core/editor.ts";

/** What each part of the terrain dialog is given. */
export interface TerrainProps {
  editor: Editor;
  art: Art2D;
  /** A layout that was worked out from the image is filled in here. */
  terrain: Terrain;
  /** It is undefined while the sheet cannot be read. */
  sheet: CutSheet | undefined;
  change(settings: Partial<Terrain>): void;
}
