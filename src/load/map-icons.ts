import { basename, extname } from "pathe";
import { quoteAll } from "../base/problem.ts";
import type { MapTile, TileSheet } from "../model/map-tile.ts";
import { DEFAULT_COLUMNS, type PartRule, type PartRules } from "../model/settings/part-rules.ts";

const stemOf = (path: string): string => basename(path, extname(path)).toLowerCase();

/** Tells which tiles of another editor's maps are icons, and which rule each has. */
export class Icons {
  /** A warning that says which of several sheets was taken for the icons, if that had to be guessed. */
  readonly warning: string | undefined;
  private readonly sheets: Set<TileSheet>;
  private readonly rules: PartRules;

  /** `tiles` are the tiles that the maps use. */
  constructor(rules: PartRules, tiles: readonly MapTile[]) {
    this.rules = rules;
    const used = [...new Set(tiles.map(({ sheet }) => sheet))];
    const drawn = used.filter(({ isArt, isValues }) => !isArt && !isValues);
    const names = ({ name, image }: TileSheet): string[] => [name.toLowerCase(), stemOf(image ?? "")];
    const named = drawn.filter(
      (sheet) =>
        names(sheet).some(
          (name) => name.includes("icon") || (rules.icons !== undefined && name === stemOf(rules.icons)),
        ) || tiles.some((tile) => tile.sheet === sheet && this.byLabel(tile)),
    );
    const values = used.filter(({ isValues }) => isValues);
    // A Godot 3 TileSet has a sheet for each tile, all on one image.
    const isFirst = (sheet: TileSheet): boolean =>
      sheet === drawn[0] || (sheet.image !== undefined && sheet.image === drawn[0].image);
    const guessed = named.length + values.length > 0 ? [] : drawn.filter(isFirst);
    this.sheets = new Set([...values, ...named, ...guessed]);
    const others = guessed.length > 0 ? drawn.filter((sheet) => !this.sheets.has(sheet)) : [];
    if (others.length > 0) {
      const rest = quoteAll(others.map(({ name }) => name));
      this.warning = `"${guessed[0].name}" is taken for the icon sheet, and ${rest} for scenery. Put "icon" in the name of each sheet of icons, or of its image.`;
    }
  }

  has(tile: MapTile): boolean {
    return this.sheets.has(tile.sheet);
  }

  ruleFor(tile: MapTile): PartRule | undefined {
    const number = this.numberOf(tile);
    return this.byLabel(tile) ?? this.rules.rules.find(({ icon }) => icon !== undefined && icon === number);
  }

  /**
   * Numbers an icon by its column and row where it can, so that widening the sheet does not change what any icon means.
   */
  private numberOf({ id, at }: MapTile): number | undefined {
    const { columns } = this.rules;
    if (!at || (columns === undefined && id !== undefined)) return id;
    const width = columns ?? DEFAULT_COLUMNS;
    return at[0] < width ? at[0] + at[1] * width : undefined;
  }

  private byLabel({ label }: MapTile): PartRule | undefined {
    return label === undefined ? undefined : ruleCalled(this.rules, label);
  }
}

/**
 * Finds the rule whose kind has this name. LDtk capitalises names, so if none matches exactly, case, spaces, hyphens
 * and underscores are ignored.
 */
export function ruleCalled({ rules }: PartRules, name: string): PartRule | undefined {
  const loose = (text: string): string =>
    text
      .normalize()
      .toLowerCase()
      .replace(/[\s_-]/g, "");
  return rules.find(({ kind }) => kind === name) ?? rules.find(({ kind }) => loose(kind) === loose(name));
}
