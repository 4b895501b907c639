import type { Scale } from "./cues.ts";
import { type Appearance, distance } from "./survey.ts";

/** A division of looks into those like one of them and those unlike it, with a gap between. */
export interface Likeness {
  /** The look that the others are compared with. */
  sample: Appearance;
  /** A look within `near` of the sample is like it, and one beyond `far` is unlike it. */
  near: number;
  far: number;
  /** Most of the unlike looks are at least this far from the sample. */
  contrast: number;
  /** How many times farther the nearest unlike look is than the farthest like one. */
  gap: number;
}

/** Returns every clear way to divide the looks, the clearest first. Looks that shade into one another give none. */
export function likenessesAmong(looks: readonly Appearance[], scale: Scale): Likeness[] {
  const samples: Appearance[] = [];
  for (const look of looks) if (samples.every((other) => distance(look, other) > scale.noise)) samples.push(look);
  return samples.flatMap((sample) => likenessesTo(sample, looks, scale)).sort((a, b) => b.gap - a.gap);
}

/** There may be several, since a prop can be far more unlike a road than the road's own kerb is. */
function likenessesTo(sample: Appearance, looks: readonly Appearance[], scale: Scale): Likeness[] {
  const distances = looks.map((look) => distance(look, sample)).sort((a, b) => a - b);
  return distances.flatMap((unlike, alike) => {
    if (alike < 3 || alike > distances.length - 2) return [];
    const gap = unlike / (distances[alike - 1] + scale.noise);
    const contrast = distances[alike + Math.floor((distances.length - alike) / 4)];
    if (gap < scale.gap || contrast < scale.contrast) return [];
    const roughness = distances[Math.floor(0.75 * (alike - 1))];
    const near = Math.min(Math.max(Math.min(scale.match, contrast / 4), 3 * roughness), 0.45 * contrast);
    const far = Math.max(1.2 * near, Math.min(3 * scale.match, 0.5 * contrast));
    return { sample, near, far, contrast, gap };
  });
}
