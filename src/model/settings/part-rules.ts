import type { Vec2 } from "../../base/space.ts";
import type { Region } from "../image-region.ts";
import type { Properties } from "../properties.ts";

/** How equal icons join into one part. */
export const GROWTHS = ["single", "row", "column", "up-right", "up-left", "rectangle"] as const;
export type Growth = (typeof GROWTHS)[number];

export const PART_COLLISIONS = ["solid", "one-way"] as const;
export type PartCollision = (typeof PART_COLLISIONS)[number];

/** What is drawn in each cell of a part. A region larger than a cell stands on the middle of the cell's bottom edge. */
export interface PartSprite {
  sheet: string;
  region: Region;
  /** In place of `region` at the anchor, and at the far end, of a part longer than one cell. */
  start?: Region;
  end?: Region;
  flipH?: boolean;
  flipV?: boolean;
}

/** A family of icons, and what they become. With neither a scene nor a sprite, that is a marker. */
export interface PartRule {
  kind: string;
  /** Its number in the icon sheet, counted across and then down. */
  icon?: number;
  grow: Growth;
  /** Its icons are no parts at all. */
  ignore?: boolean;
  /** A Godot scene, of which each part is an instance. */
  scene?: string;
  /** The scene's property that is given the length, or a rectangle's width. */
  lengthProperty?: string;
  /** The one that is given a rectangle's height. */
  heightProperty?: string;
  properties?: Properties;
  sprite?: PartSprite;
  /** What the editor draws in place of the scene, which it cannot run. */
  preview?: PartSprite;
  /** Of a part that has no scene. */
  collision?: PartCollision;
}

export const DEFAULT_COLUMNS = 4;

/** Paths are relative to the file that holds the rules. */
export interface PartRules {
  /** The icon sheet. */
  icons?: string;
  /** How many icons wide it is. Left out, a Tiled or LDtk sheet keeps its own numbers, and any other is four wide. */
  columns?: number;
  /** The pixels a cell that the sprites and scenes were made for. They are scaled to a level that has others. */
  tileSize?: Vec2;
  rules: readonly PartRule[];
}

/** The images that rules name, each once. */
export function sheetsOf(parts: PartRules | undefined): string[] {
  const art = parts?.rules.flatMap(({ sprite, preview }) => [sprite?.sheet, preview?.sheet]) ?? [];
  return [...new Set([parts?.icons, ...art])].filter((path) => path !== undefined);
}
