import { join } from "pathe";
import * as z from "zod";
import type { Files } from "../../../base/files.ts";
import { counted, errorIn, type Problem, problem, problemIn, problemsOf, throwOnError } from "../../../base/problem.ts";
import { MAX_SLICES, type SliceGrid } from "../../../model/settings/atlas-settings.ts";
import { JsonFile } from "../../project/json.ts";
import { duplicateNameProblems } from "../../project/references.ts";
import { sliceGrid } from "../../project/schema.ts";

/** This file lies in the folder of images, so that every build, on every machine, gives an image the same slice. */
export const NUMBERING_FILE = "slices.json";
/** The version of that file's format. */
const FORMAT = 1;

const schema = z.strictObject({
  format: z.literal(FORMAT),
  slices: sliceGrid,
  images: z.array(z.string().nullable()).max(MAX_SLICES),
});

interface Numbering {
  grid: SliceGrid;
  /** The name of the image in each slice, or null for a free slice. A deleted image keeps its slice. */
  names: (string | null)[];
  problems: Problem[];
}

/** Gives each image in a folder the slice that it had before, and each new image the first free slice. */
export async function numberImages(
  files: Files,
  folder: string,
  images: readonly string[],
  wanted?: SliceGrid,
): Promise<Numbering> {
  const path = join(folder, NUMBERING_FILE);
  const json = (await files.list(folder))?.includes(NUMBERING_FILE) ? await JsonFile.open(files, path) : undefined;
  const stored = json?.read(schema);
  const names = stored?.images.map((name) => name?.normalize("NFC").replaceAll("\\", "/") ?? null) ?? [];
  if (json) throwOnError(duplicateNameProblems(json, ["images"], "image", names));
  for (const name of images.filter((image) => !names.includes(image))) {
    names[names.includes(null) ? names.indexOf(null) : names.length] = name;
  }
  while (names.at(-1) === null) names.pop();

  const side = Math.max(4, Math.ceil(Math.sqrt(names.length)));
  const grid = wanted ?? stored?.slices ?? [side, side];
  if (names.length > grid[0] * grid[1]) {
    const gone = names.filter((name) => name !== null && !images.includes(name));
    const free =
      gone.length > 0 ? `, or take "${gone[0]}", which is gone, out of ${NUMBERING_FILE} by making it null` : "";
    const advice = `Give it more slices, such as ${grid[0]}x${Math.ceil(names.length / grid[0])}${free}.`;
    throw errorIn(
      folder,
      "invalid-atlas",
      `${counted(names.length, "image")} do not fit ${grid.join(" x ")} slices. ${advice}`,
    );
  }

  const problems: Problem[] = [];
  if (stored && String(stored.slices) !== String(grid)) {
    const message = `it had ${stored.slices.join(" x ")} slices, and now has ${grid.join(" x ")}. Each image keeps its number, but scale and tile UVs made for the old grid need to be moved.`;
    problems.push(problemIn(folder, "warning", "slices-renumbered", message));
  }
  if (JSON.stringify([stored?.slices, stored?.images]) !== JSON.stringify([grid, names])) {
    await files.writeText?.(path, numberingText(grid, names)).catch((error: unknown) => {
      const consequence = "Without it, slice numbers may shift when images are added.";
      for (const { message } of problemsOf(error)) {
        problems.push({ ...problem("warning", "file-access", `${message} ${consequence}`), file: path });
      }
    });
  }
  return { grid, names, problems };
}

function numberingText(grid: SliceGrid, names: Numbering["names"]): string {
  const images = names.map((name) => `    ${JSON.stringify(name)}`).join(",\n");
  return `{\n  "format": ${FORMAT},\n  "slices": [${grid.join(", ")}],\n  "images": [\n${images}\n  ]\n}\n`;
}
