import { getOrInsert } from "../../../base/collections.ts";
import { quoteAll } from "../../../base/problem.ts";
import { BLOB_MASKS, type Mask } from "../../../model/mask.ts";
import type { KitSettings, ShapeSettings } from "../../../model/settings/kit-settings.ts";
import type { Quarter } from "../quarters.ts";
import { TIERS, type Tier } from "../shape-rules.ts";

/** The tags in a model's name, which say everything about it but its mask. */
export interface Tags {
  /** The name without the tags, and without Blender's `.001`. */
  stem: string;
  tier?: Tier;
  weight?: number;
}

export function tagsOf(name: string): Tags {
  let stem = name.replace(/\.\d{3}$/, "");
  const take = (pattern: RegExp): string | undefined => {
    const [whole, value] = pattern.exec(stem) ?? [];
    if (whole) stem = stem.replace(pattern, "");
    return value?.toLowerCase();
  };
  const weight = take(/[_ -]weight[_=]?(\d+(?:\.\d+)?)/i);
  const tier = take(/(?:^|[_ -])(top|covered|floating|hanging)(?=$|[_ -])/i);
  return {
    stem: stem.replace(/^[_ -]/, ""),
    tier: TIERS.find((each) => each === tier),
    weight: weight === undefined ? undefined : Number(weight),
  };
}

/** A naming pattern: the text before and after the number in a set of names, and each name's number. */
export interface Pattern {
  prefix: string;
  suffix: string;
  numbers: Map<string, number>;
}

export const isMask = (number: number): number is Mask => BLOB_MASKS.includes(number);

const masksIn = ({ numbers }: Pattern): number => new Set([...numbers.values()].filter(isMask)).size;

/**
 * Finds the patterns under which the names' numbers could be masks, best first. Only a fifth of the numbers up to 255
 * are masks, so tiles that are simply counted, such as `tile_1` to `tile_47`, give no pattern.
 */
export function patternsIn(names: readonly string[], prefix?: string, suffix?: string): Pattern[] {
  const patterns = new Map<string, Pattern>();
  for (const name of names) {
    const { stem } = tagsOf(name);
    for (const { 0: digits, index } of stem.matchAll(/\d+/g)) {
      const around = { prefix: stem.slice(0, index), suffix: stem.slice(index + digits.length) };
      if (
        (prefix ?? around.prefix) !== around.prefix ||
        (suffix ?? around.suffix) !== around.suffix ||
        /lod0*[1-9]/i.test(around.suffix)
      )
        continue;
      getOrInsert(patterns, JSON.stringify(around), () => ({ ...around, numbers: new Map() })).numbers.set(
        name,
        Number(digits),
      );
    }
  }
  const isPlausible = (pattern: Pattern): boolean =>
    masksIn(pattern) >= (pattern.prefix + pattern.suffix === "" || (prefix ?? suffix) !== undefined ? 1 : 2) &&
    masksIn(pattern) >= 0.75 * new Set(pattern.numbers.values()).size;
  const ranked = [...patterns.values()].filter(isPlausible).sort((a, b) => masksIn(b) - masksIn(a));
  return ranked.filter((pattern) => masksIn(pattern) * 2 > masksIn(ranked[0]));
}

const QUARTER_WORDS: [Quarter, RegExp][] = [
  ["inner", /inner|concave/i],
  ["outer", /outer|convex/i],
  ["north", /north|(^|[_ -])n($|[_ -])/i],
  ["west", /west|(^|[_ -])w($|[_ -])/i],
  ["fill", /fill|cent(re|er)|middle/i],
];

export const QUARTERS = QUARTER_WORDS.map(([quarter]) => quarter);

export const quarterNamed = (name: string): Quarter | undefined =>
  QUARTER_WORDS.find(([, words]) => words.test(tagsOf(name).stem))?.[0];

/** Returns the suffix that Blender gives a copy: none for the first, and then `.001` and so on. */
export const copySuffix = (copy: number): string => (copy === 0 ? "" : `.${String(copy).padStart(3, "0")}`);

/** Returns the project's settings for the model with this name, if it has any. */
export const entryOf = ({ shapes }: KitSettings, { name }: { name: string }): ShapeSettings | undefined =>
  shapes.find((shape) => shape.name === name);

export const quoteSome = (names: readonly string[]): string =>
  quoteAll(names.slice(0, 8)) + (names.length > 8 ? ` and ${names.length - 8} more` : "");
