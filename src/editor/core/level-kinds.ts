/** Tests for the kind of a level, and values that differ between the two kinds. */
import type { Level, Level2D, Level3D, LevelKind } from "../../model/level.ts";

export const is2D = (level: Level): level is Level2D => level.kind === "2d";
export const is3D = (level: Level): level is Level3D => level.kind === "3d";
export const isTopDown = (level: Level): boolean => is2D(level) && level.view === "top";
export const isSideView = (level: Level): boolean => is2D(level) && level.view === "side";

/** "2D" or "3D", as people read it. */
export const kindLabel = (kind: LevelKind): string => kind.toUpperCase();

/** A label or a hint: one text for all levels, or one for each kind of level. */
export type Wording = string | Readonly<Record<LevelKind, string>>;

export const wordingFor = ({ kind }: Level, wording: Wording): string =>
  typeof wording === "string" ? wording : wording[kind];

/** A tool or a command, which some levels may lack. */
export interface ForSomeLevels {
  /** Says which levels have it. All do if this is left out. */
  only?(level: Level): boolean;
}

export const isAvailableIn = (level: Level, { only }: ForSomeLevels): boolean => only?.(level) ?? true;
