/** Splits a name into its words, in lower case, so that `SM_WallCorner_02` gives sm, wall, corner and 02. */
export function wordsOf(name: string): string[] {
  return (name.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}]+|\d+/gu) ?? []).map((word) => word.toLowerCase());
}

/** The everyday words that hint at what a model is. They settle only what its geometry leaves open. */
const MEANINGS = {
  floor: /^(floor(s|ing)?|ground|tiles?|pavement|paving|sidewalk|road|street|path|grass|platform)$/,
  wall: /^walls?$/,
  barrier: /^(fence|barrier|rail(ing)?|border|balustrade|parapet|hedge)s?$/,
  doorway: /^(door(s|way|frame)?|gate(way)?|entrance|entry|portal|archway)$/,
  window: /windows?$/,
  post: /^(pillar|column|post)s?$/,
  stairs: /^(stair(s|case|way)?|steps?|ramp)$/,
  /** What is easily taken for a piece of a room by its shape alone. */
  furnishing:
    /^(table|desk|bench|bed|sofa|couch|chair|shel(f|ves)|book(case|shelf)|wardrobe|cabinet|cupboard|fridge|rug|carpet|mat|banner|curtain|painting|picture|mirror|sign|screen|crate|box|barrel|statue|tree|lamp|ladder|roof|ceiling|building|house)s?$/,
  moving: /^(door|leaf|gate|lid|hatch|trapdoor|shutter|drawer|lever|portcullis)s?$/,
  lamp: /^(torch|lamp|lantern|brazier|sconce|campfire|fireplace|chandelier)$/,
  lit: /^(lit|burning)$/,
  unlit: /^(unlit|off|extinguished)$/,
  damaged: /^(broken|damaged|ruin(s|ed)?|destroyed|collapsed|hole)$/,
  /** What a floor is when it is not the one that a pack's rooms are built with. */
  outdoors: /^(dirt|mud|sand|grass|snow|water|lava|road|street)$/,
  /** What says nothing of a piece's style: its size, its shape, or which of several alike it is. */
  neutral:
    /^(\d+|\p{L}|sm|mesh|tiles?|straight|plain|basic|default|standard|open|full|half|quarter|small|medium|large|big|corner|junction|cross(ing)?|var(iant|iation)?|alt|detail(ed)?)$/u,
} as const;

export type WordMeaning = keyof typeof MEANINGS;

export const says = (words: readonly string[], ...meanings: WordMeaning[]): boolean =>
  meanings.some((meaning) => words.some((word) => MEANINGS[meaning].test(word)));

/** Whether a name calls a model a furnishing, and not also one of the things that it might be. */
export const saysFurnishing = (words: readonly string[], ...unless: WordMeaning[]): boolean =>
  says(words, "furnishing") && !says(words, ...unless);

/** Returns the words that set a piece apart from a plain one of its kind, such as `wood` or `broken`. */
export const styleWords = (words: readonly string[]): string[] =>
  words.filter(
    (word) => !says([word], "neutral", "wall", "doorway", "post", "stairs") && !/^(floor|window)/.test(word),
  );
