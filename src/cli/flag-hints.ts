/** The library's messages suit the editor and other programs too, so they name no flag. The command line adds that here. */
import type { Problem } from "../base/problem.ts";
import type { ProblemCode } from "../base/problem-codes.ts";

const HINTS: Partial<Record<ProblemCode, string>> = {
  "hidden-level": "--all builds hidden layers too.",
  "empty-heightmap": "--heights sets how many there are.",
  "coloured-heightmap": "--channels turns them on.",
  "no-mesh-library": "--kit names one.",
  "several-tile-sets": "--prefix and --suffix give them.",
  "missing-quarter": '"tilewright kit --template quarters" shows each.',
  "no-slice-grid": "For example, add --slices 4x4.",
  "missing-uv-maps": 'The script that "tilewright texture --starter" writes adds the maps in Blender.',
  "no-part-rules": "--parts names the rules to use.",
  "rules-as-project": "Give them with --parts.",
  "textures-as-project": "Give it with --atlas.",
  "output-over-source": "-o names the place.",
  "lightmap-uvs-overlap": "--lightmap does so.",
  "gridmap-too-large": "For that, leave out --gridmap.",
};

/** The same problem, with a sentence about the flag or the command that helps, if there is one. */
export function withFlagHint(problem: Problem): Problem {
  const { code, fix, message } = problem;
  const hint = fix?.kind === "overwrite" ? "To overwrite it, add --force." : code && HINTS[code];
  return hint ? { ...problem, message: `${message} ${hint}` } : problem;
}
