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

/** Matches the settings that Tilewright controls. Godot adds others, and the user may change those. */
const OURS = /^(slices\/\w+)=.*$/gm;
const IMPORTER = /^importer=.*$/m;

/**
 * Updates the slice counts in an existing `.import` file, and keeps its other settings. If the file has another
 * importer or lacks the counts, it is replaced by `wanted`.
 */
export function updateImport(found: string, wanted: string): string {
  const ours = new Map([...wanted.matchAll(OURS)].map(([line, key]) => [key, line]));
  const isWhole = IMPORTER.exec(found)?.[0] === IMPORTER.exec(wanted)?.[0] && found.match(OURS)?.length === ours.size;
  return isWhole ? found.replace(OURS, (line, key: string) => ours.get(key) ?? line) : wanted;
}
