import type { Vec2 } from "../../base/space.ts";
import type { Region } from "../image-region.ts";
import type { Properties } from "../properties.ts";
import type { StandIn } from "./stand-in.ts";

/** How equal icons join into one part. */
export const GROWTHS = ["single", "row", "column", "up-right", "up-left", "rectangle"] as const;
export type Growth = (typeof GROWTHS)[number];

export const PART_COLLISIONS = ["solid", "one-way"] as const;
export type PartCollision = (typeof PART_COLLISIONS)[number];

/** What is drawn in each cell of a part. A region larger than a cell stands on the middle of the cell's bottom edge. */
export interface PartSprite {
  sheet: string;
  region: Region;
  /** These replace `region` in the first and the last cell of a part that is longer than one cell. */
  start?: Region;
  end?: Region;
  flipH?: boolean;
  flipV?: boolean;
}

/** An icon that is not on the icon sheet. Without a region, it is the whole image. */
export interface IconImage {
  sheet: string;
  region?: Region;
}

/** Says what one icon becomes in the game. With neither a scene nor a sprite, it becomes a marker. */
export interface PartRule {
  kind: string;
  /** The icon's number in the icon sheet, counted across and then down. */
  icon?: number;
  /** What the editor shows in place of the numbered icon. The number still stands for the rule in other editors' maps. */
  iconImage?: IconImage;
  grow: Growth;
  /** The icons of an ignored rule make no parts. */
  ignore?: boolean;
  /** A Godot scene, of which each part is an instance. */
  scene?: string;
  /** The scene's property that is given the length, or a rectangle's width. */
  lengthProperty?: string;
  /** The scene's property that is given a rectangle's height. */
  heightProperty?: string;
  properties?: Properties;
  sprite?: PartSprite;
  /** What the editor draws in place of the scene, which it cannot run. */
  preview?: PartSprite;
  /** The cell size, in pixels, that its sprite or its scene was made for, if that is not the one of all rules. */
  tileSize?: Vec2;
  /** What the scene does in the editor's play. */
  standIn?: StandIn;
  /** How the part collides. It applies only to a rule without a scene. */
  collision?: PartCollision;
  /**
   * How many cells wide and deep a solid part of one cell stands, as a house does. Its own cell is the middle of the bottom
   * row, so the width is odd.
   */
  footprint?: Vec2;
}

/** A footprint is at most this many cells wide and deep. */
export const MAX_FOOTPRINT = 15;

/** @internal The cells that a rule's parts block, if that is more than the cells that they are painted on. */
export const footprintOf = ({ footprint, collision, grow, ignore }: PartRule): Vec2 | undefined =>
  collision === "solid" && grow === "single" && !ignore ? footprint : undefined;

export const DEFAULT_COLUMNS = 4;

/** A set of part rules. Its paths are relative to the file that holds it. */
export interface PartRules {
  /** The icon sheet. */
  icons?: string;
  /**
   * How many icons wide the sheet is. If this is left out, a Tiled or LDtk sheet keeps its own tile numbers, and any
   * other sheet is taken to be four wide.
   */
  columns?: number;
  /**
   * The cell size, in pixels, that the sprites and scenes were made for. They are scaled to fit a level with another.
   */
  tileSize?: Vec2;
  rules: readonly PartRule[];
}

/** @internal The size of cell that a rule's art was made for. Where nothing says, that is the `cell` in which it lies. */
export const artSizeOf = (rule: PartRule | undefined, parts: PartRules | undefined, cell: Vec2): Vec2 =>
  rule?.tileSize ?? parts?.tileSize ?? cell;

/** The images that rules name, each once. */
export function sheetsOf(parts: PartRules | undefined): string[] {
  const art =
    parts?.rules.flatMap(({ iconImage, sprite, preview }) => [iconImage?.sheet, sprite?.sheet, preview?.sheet]) ?? [];
  return [...new Set([parts?.icons, ...art])].filter((path) => path !== undefined);
}
