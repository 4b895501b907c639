import { getOrInsert } from "../../../../base/collections.ts";
import type { OutputFile } from "../../../../base/files.ts";
import { hashOf } from "../../../../base/hash.ts";
import { distinctNames, fileStem } from "../../../../base/names.ts";
import type { Vec3 } from "../../../../base/space.ts";
import { keyOfOriginal, type Material, type Texture } from "../../../../geometry/material.ts";
import type { AssetReferences } from "../asset-references.ts";
import type { ResourceText } from "../text.ts";
import { atlasFiles, atlasMaterialText, atlasShader } from "./atlas-material.ts";
import { TEXTURE_IMPORT } from "./import-settings.ts";
import { isReferredTo, materialText, texturesOf } from "./material.ts";
import { shaderMaterialText } from "./shader-material.ts";

const EXTENSIONS: Record<Texture["mimeType"], string> = {
  "image/png": "png",
  "image/jpeg": "jpg",
  "image/webp": "webp",
};

interface MaterialFiles {
  files: OutputFile[];
  /** For each material, the reference to it in the owner's file, in Godot's syntax. One that is unset has none. */
  values: Map<Material, string>;
}

/** How a file reaches the game's own files. */
export interface GameLinks {
  links?: AssetReferences;
  /** The relative path from the file to the output folder. */
  up?: string;
}

/**
 * Writes a file in `<stem>/materials/` for each material, shader and distinct image, and adds a reference to each
 * material to `owner`. No file name depends on the order in which the materials are given. The game's own materials and
 * images are referred to, and not written.
 */
export function writeMaterials(
  used: Iterable<Material>,
  stem: string,
  owner: ResourceText,
  { links, up = "", cellSize = [1, 1, 1] }: GameLinks & { cellSize?: Vec3 } = {},
): MaterialFiles {
  const folder = `${stem}/materials`;
  const all = [...new Set(used)];
  const materials = all.filter((material) => !material.isUnset && !isReferredTo(material, links));
  const textures = materials.flatMap((material) => texturesOf(material).map(({ texture }) => texture));
  const imageNames = nameImages(textures.filter(({ file }) => file === undefined || !links?.has(file)));
  const images = new Map([...imageNames].map(([{ bytes }, name]) => [name, bytes]));
  // The settings come first, so that a running Godot editor never imports an image without them.
  const files: OutputFile[] = [...images].flatMap(([name, bytes]) => [
    { path: `${folder}/${name}.import`, content: TEXTURE_IMPORT },
    { path: `${folder}/${name}`, content: [bytes] },
  ]);
  const addTexture = (file: ResourceText, texture: Texture, id: string): string =>
    links && texture.file !== undefined && links.has(texture.file)
      ? links.link(file, "Texture2D", texture.file, `../../${up}`)
      : file.external("Texture2D", imageNames.get(texture) as string, id);

  const atlases = [...new Set(materials.flatMap(({ atlas }) => atlas ?? []))].sort((a, b) =>
    a.name < b.name ? -1 : 1,
  );
  const atlasStems = distinctNames(
    atlases.map(({ name }) => name),
    fileStem,
  );
  for (const [index, atlas] of atlases.entries()) files.push(...atlasFiles(atlas, `${folder}/${atlasStems[index]}`));

  const textOf = (material: Material, name: string): string => {
    const { atlas, shading } = material;
    if (atlas) return atlasMaterialText(material, atlas, atlasStems[atlases.indexOf(atlas)], `${name}.gdshader`);
    return shading ? shaderMaterialText(material, shading, cellSize) : materialText(material, addTexture);
  };
  materials.sort((a, b) => (textOf(a, "") < textOf(b, "") ? -1 : 1));
  const names = distinctNames(
    materials.map(({ name }) => name),
    fileStem,
  );
  const values = new Map<Material, string>();
  materials.forEach((material, index) => {
    const path = `${folder}/${names[index]}`;
    if (material.atlas) files.push({ path: `${path}.gdshader`, content: atlasShader(material, material.atlas) });
    files.push({ path: `${path}.tres`, content: textOf(material, names[index]) });
    values.set(material, owner.external("Material", `${path}.tres`, `material_${names[index]}`));
  });
  for (const material of all) {
    const { original } = material;
    if (links && original && !values.has(material))
      values.set(material, links.link(owner, "Material", keyOfOriginal(original), up));
  }
  return { files, values };
}

/** Chooses each texture's file name. Textures with the same bytes share one file, with the first of their names. */
function nameImages(textures: readonly Texture[]): Map<Texture, string> {
  const hashes = new Map<Uint8Array, number>();
  const hash = ({ bytes }: Texture): number => getOrInsert(hashes, bytes, () => hashOf(bytes));
  const alike = (a: Texture, b: Texture): boolean =>
    a.bytes === b.bytes ||
    (hash(a) === hash(b) && a.bytes.length === b.bytes.length && a.bytes.every((byte, i) => byte === b.bytes[i]));
  const sorted = [...new Set(textures)].sort((a, b) => {
    if (a.name === b.name) return hash(a) - hash(b);
    return a.name < b.name ? -1 : 1;
  });
  const originals = sorted.map((texture) => sorted.find((other) => alike(other, texture)) as Texture);
  const distinct = [...new Set(originals)];
  const stems = distinctNames(
    distinct.map(({ name }) => name.replace(/\.(png|jpe?g|webp)$/i, "")),
    fileStem,
  );
  const nameOf = (original: Texture): string => `${stems[distinct.indexOf(original)]}.${EXTENSIONS[original.mimeType]}`;
  return new Map(sorted.map((texture, index) => [texture, nameOf(originals[index])]));
}
