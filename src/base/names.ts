/** The same for names that differ only in case, or in whether an accent is a character of its own. */
export const foldName = (name: string): string => name.toUpperCase().toLowerCase().normalize("NFC");

/**
 * Gives each name a stand-in made by `tame`, numbered where it would clash with another or with one that is `taken`.
 * Case never tells two apart, since it does not on Windows and macOS.
 */
export function distinctNames(
  names: readonly string[],
  tame: (name: string) => string,
  taken: string[] = [],
): string[] {
  const used = new Set(taken.map(foldName));
  return names.map((name) => {
    const stem = tame(name);
    let distinct = stem;
    for (let copy = 2; used.has(foldName(distinct)); copy++) distinct = `${stem}-${copy}`;
    used.add(foldName(distinct));
    return distinct;
  });
}

/** A name that is one harmless file name on every system and in a Godot path. Letters of any script stay. */
export function fileStem(name: string): string {
  const stem = [...name.normalize("NFC")]
    .slice(0, 48)
    .join("")
    .replace(/[^\p{L}\p{M}\p{N} _.()+,'&-]/gu, "_")
    .replace(/^[. ]+|[. ]+$/g, "_");
  return /^(|con|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)/i.test(stem) ? `_${stem}` : stem;
}
