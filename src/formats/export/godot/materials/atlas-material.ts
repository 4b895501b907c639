import type { OutputFile } from "../../../../base/files.ts";
import { ATLAS_MAPS, type Atlas } from "../../../../geometry/atlas.ts";
import type { Material } from "../../../../geometry/material.ts";
import { atlasPng } from "../../atlas-png.ts";
import { quote, ResourceText, real } from "../text.ts";
import { arrayImport } from "./import-settings.ts";

/** The `@` avoids clashes, since no other image's name can contain one. */
const imageName = (stem: string, map: string): string => `${stem}@${map}.png`;
const mapsOf = ({ maps }: Atlas) => ATLAS_MAPS.filter((map) => maps[map]);

/**
 * Returns an atlas's images and their import settings. The settings come first, so that a running Godot editor never
 * imports an image as a plain texture.
 */
export function atlasFiles(atlas: Atlas, stem: string): OutputFile[] {
  return mapsOf(atlas).flatMap((map) => [
    { path: `${imageName(stem, map)}.import`, content: arrayImport(atlas.grid) },
    { path: imageName(stem, map), content: [atlasPng(atlas, map)] },
  ]);
}

/** Writes a ShaderMaterial as a `.tres` file, which must lie beside its shader and the atlas's images. */
export function atlasMaterialText(material: Material, atlas: Atlas, stem: string, shader: string): string {
  const file = new ResourceText();
  const textures = mapsOf(atlas).map((map) => [
    `shader_parameter/${map}_atlas`,
    file.external("CompressedTexture2DArray", imageName(stem, map), map),
  ]);
  return file.resource("ShaderMaterial", {
    resource_name: quote(material.name),
    shader: file.external("Shader", shader, "shader"),
    "shader_parameter/slices": `Vector2(${atlas.grid.join(", ")})`,
    ...Object.fromEntries(textures),
    "shader_parameter/roughness": real(material.roughness),
  });
}
