/** What the sources of a Godot 4 TileSet and the tiles of a Godot 3 TileSet are read into. */

import { problemsOf, reasonIn } from "../../../../base/problem.ts";
import type { Vec2 } from "../../../../base/space.ts";
import type { Flip, Region } from "../../../../model/image-region.ts";
import type { MapTile } from "../../../../model/map-tile.ts";
import type { TileId, Tileset } from "../../../../model/tiles/tileset.ts";
import type { MapImportContext } from "../../maps/context.ts";
import type { TilePicture, TileTraits } from "../../maps/tileset-draft.ts";
import type { Document } from "../document.ts";
import { subResourceId } from "../materials/sub-resources.ts";
import type { Resources } from "../resources.ts";
import type { Value } from "../values.ts";

export type SheetLayout = Required<Pick<Tileset, "tileSize" | "margin" | "spacing">>;

/** The terrains that a tile shows in its middle and at its sides and corners, which have Godot's names. */
export interface TileTerrain {
  set: number;
  centre: number;
  peers: ReadonlyMap<string, number>;
}

export interface SourceTile {
  known: Pick<MapTile, "id" | "at" | "label">;
  /** Its place in the source's image. */
  region?: Region;
  picture: TilePicture;
  /** They are those of the picture before `flip`, when it is centred in its cell. */
  traits: TileTraits;
  /** The flip that is built into the alternative tile, as opposed to the cell's flip. */
  flip: Flip;
  /** How far Godot 3 moves the picture, and not its shapes. */
  textureOffset?: Vec2;
  terrain?: TileTerrain;
}

export interface TileSource {
  name: string;
  /** The path is as `Files` finds it. */
  image?: string;
  /** It is left out if the tiles are scenes, or if this is a single tile of Godot 3. */
  layout?: SheetLayout;
  /** Whether this is a single tile of Godot 3, whose cells may hold any value in place of atlas coordinates. */
  isSingle?: boolean;
  /** Whether every place in the sheet is a tile, also one that is not in `ids`, as in Godot 3's atlases. */
  isSheet?: boolean;
  /** For an autotile of Godot 3, how it is matched, as the mode of a terrain set of Godot 4. */
  terrainMode?: number;
  /** The tiles that may have settings, each before its alternatives. */
  ids: TileId[];
  tile(id: TileId): SourceTile | undefined;
}

/** Follows the references of one source or node. What cannot be read is noted, and matters only if it is shown. */
export class SourceReader {
  readonly resources: Resources;
  readonly faults = new Set<string>();
  readonly context: MapImportContext;

  constructor(resources: Resources, context: MapImportContext) {
    this.resources = resources;
    this.context = context;
  }

  async attempt<T>(fault: string, work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      this.faults.add(`${fault}: ${reasonIn(this.context.path, problemsOf(error)[0])}`);
      return undefined;
    }
  }

  /** A material that lies within another file is named as in Godot, by that file, `::` and its id. */
  async material(document: Document, reference: Value | undefined): Promise<string | undefined> {
    if (reference === undefined) return undefined;
    return this.attempt("a material is left out", async () => {
      const material = await this.resources.follow(document, reference);
      if (material.document.godot === 3)
        throw material.properties.fault("it is Godot 3's", "Make it again in Godot 4, and set it on the layer.");
      const id = subResourceId(material.document, material.properties);
      return this.context.pathOf(material.document.file) + (id === undefined ? "" : `::${id}`);
    });
  }
}

export function regionInSheet({ tileSize, margin, spacing }: SheetLayout, at: Vec2, span: Vec2 = [1, 1]): Region {
  const start = (axis: number): number => margin[axis] + at[axis] * (tileSize[axis] + spacing[axis]);
  const length = (axis: number): number => span[axis] * (tileSize[axis] + spacing[axis]) - spacing[axis];
  return [start(0), start(1), length(0), length(1)];
}

/** Each of these gives nothing for the value that a setting has by default. */
export const unless = <T>(value: T, usual: T): T | undefined => (String(value) === String(usual) ? undefined : value);
export const ifAny = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);
