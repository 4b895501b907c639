/** Returns a key that is equal for names that differ only in case, or in how Unicode encodes their accents. */
export const foldName = (name: string): string => name.toUpperCase().toLowerCase().normalize("NFC");

/**
 * Passes each name through `sanitize`, and adds a number where the result would clash with another or with one that is
 * `taken`. Names that differ only in case clash, since they are the same file on Windows and macOS.
 */
export function distinctNames(
  names: readonly string[],
  sanitize: (name: string) => string,
  taken: string[] = [],
): string[] {
  const used = new Set(taken.map(foldName));
  return names.map((name) => {
    const stem = sanitize(name);
    let distinct = stem;
    for (let copy = 2; used.has(foldName(distinct)); copy++) distinct = `${stem}-${copy}`;
    used.add(foldName(distinct));
    return distinct;
  });
}

/** Turns a name into a file name that is safe on every system and in a Godot path. Letters of any script are kept. */
export function fileStem(name: string): string {
  const stem = [...name.normalize("NFC")]
    .slice(0, 48)
    .join("")
    .replace(/[^\p{L}\p{M}\p{N} _.()+,'&-]/gu, "_")
    .replace(/^[. ]+|[. ]+$/g, "_");
  return /^(|con|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)/i.test(stem) ? `_${stem}` : stem;
}

/** Godot allows none of `. : @ / " %` in a node's name. */
export const nodeName = (name: string): string => name.replace(/[.:@/"%\p{Cc}]/gu, "_");
