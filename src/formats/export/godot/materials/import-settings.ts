import type { SliceGrid } from "../../../../model/settings/atlas-settings.ts";

export const isImportSettings = (path: string): boolean => path.endsWith(".import");

/**
 * Writes an `.import` file that makes its image a texture array, without the lossy compression that is Godot's default.
 */
export function arrayImport([columns, rows]: SliceGrid): string {
  return `[remap]

importer="2d_array_texture"
type="CompressedTexture2DArray"

[params]

compress/mode=0
mipmaps/generate=true
slices/horizontal=${columns}
slices/vertical=${rows}
`;
}

/** The settings of a material's image. Godot makes no mipmaps until its editor has seen the image used in 3D. */
export const TEXTURE_IMPORT = `[remap]

importer="texture"
type="CompressedTexture2D"

[params]

mipmaps/generate=true
`;

/** The settings of a sheet whose faint pixels keep their colours. */
export const UNCHANGED_IMPORT = `[remap]

importer="texture"
type="CompressedTexture2D"

[params]

process/fix_alpha_border=false
`;

const SETTING = /^(\w+\/[\w/]+)=.*$/gm;
const IMPORTER = /^importer=.*$/m;

const settingsIn = (text: string): Map<string, string> =>
  new Map(Array.from(text.matchAll(SETTING), ([line, key]) => [key, line]));

/**
 * Updates the slice counts in an existing `.import` file. Godot adds other settings, and the user may change those, so
 * they are kept. If the file has another importer or lacks the counts, it is replaced by `wanted`.
 */
export function updateImport(found: string, wanted: string): string {
  const ours = new Map([...settingsIn(wanted)].filter(([key]) => key.startsWith("slices/")));
  return withSettings(found, wanted, ours);
}

/** Gives an existing `.import` file all the settings of `wanted`. It keeps its uid, which scenes may name it by. */
export const replaceSettings = (found: string, wanted: string): string =>
  withSettings(found, wanted, settingsIn(wanted));

function withSettings(found: string, wanted: string, settings: ReadonlyMap<string, string>): string {
  const present = settingsIn(found);
  const isWhole =
    IMPORTER.exec(found)?.[0] === IMPORTER.exec(wanted)?.[0] && [...settings.keys()].every((key) => present.has(key));
  return isWhole ? found.replace(SETTING, (line, key: string) => settings.get(key) ?? line) : wanted;
}
