import { basename, dirname, extname, normalize } from "pathe";
import { getOrInsert } from "../../../base/collections.ts";
import { type Files, findFirst, fullPathOf, pathFrom } from "../../../base/files.ts";
import { textureTypeOf } from "../../../base/image-formats.ts";
import type { Texture } from "../../../geometry/material.ts";
import { errorAt, type Statement } from "./statements.ts";

/** How UVs are scaled and then moved, with V running up as in the file. */
export interface UvTransform {
  scale: readonly [number, number];
  offset: readonly [number, number];
}

/** What a statement such as `map_Kd -s 2 2 1 old stone.png` says. */
interface MapReference extends UvTransform {
  name: string;
  clamp: boolean;
  /** The strength of a normal map. */
  strength: number;
}

const OPTION =
  /^-(?:([ost]|mm)((?:\s+[-+]?[\d.]+(?:e[-+]?\d+)?(?=\s)){1,3})|(blend[uv]|bm|boost|cc|clamp|imfchan|texres|type|colorspace)\s+(\S+))\s+/i;

export function parseMap({ rest }: Statement): MapReference {
  const options = new Map<string, string[]>();
  let name = rest;
  for (let match = OPTION.exec(name); match; match = OPTION.exec(name)) {
    options.set((match[1] ?? match[3]).toLowerCase(), (match[2] ?? match[4]).trim().split(/\s+/));
    name = name.slice(match[0].length);
  }
  const pair = (option: string, otherwise: number): [number, number] => {
    const [u = otherwise, v = otherwise] = options.get(option)?.map(Number).filter(Number.isFinite) ?? [];
    return [u, v];
  };
  const [strength] = pair("bm", 1);
  return { name, strength, clamp: options.get("clamp")?.[0] === "on", scale: pair("s", 1), offset: pair("o", 0) };
}

/**
 * Finds the file that a reference in the file `from` names. Exporters write paths from their own machine, in upper or
 * lower case, so if the path leads nowhere, a file of the same name beside `from` is used.
 */
export function findReferenced(files: Files, from: string, reference: string): Promise<string | undefined> {
  const written = normalize(reference.replace(/^"(.*)"$/, "$1"));
  return findFirst(
    files,
    [written, basename(written)].map((path) => pathFrom(dirname(from), path)),
  );
}

/** Reads each image once, however many materials use it. */
export class TextureReader {
  private readonly files: Files;
  private readonly textures = new Map<string, Promise<Texture>>();

  constructor(files: Files) {
    this.files = files;
  }

  async read(statement: Statement): Promise<Texture> {
    const { name, clamp } = parseMap(statement);
    const path = await findReferenced(this.files, statement.file, name);
    if (!path) throw errorAt(statement, `the texture "${name}" is missing. Put it beside this file.`);
    // Blender writes a normal map as `map_Bump`, while other programs use that keyword for a height map.
    if (statement.keyword.endsWith("bump") && (await this.isGrey(path))) {
      throw errorAt(statement, `"${name}" holds heights, so it is left out. Bake it to a normal map.`);
    }
    return getOrInsert(this.textures, `${clamp} ${path}`, async () => {
      const bytes = await this.files.read(path);
      const mimeType = textureTypeOf(bytes);
      if (!mimeType) throw errorAt(statement, `the texture "${name}" is left out. Save it as PNG, JPEG or WebP.`);
      const wrap = clamp ? "clamp" : "repeat";
      return {
        name: basename(path, extname(path)),
        mimeType,
        bytes,
        uvMap: 0,
        nearest: false,
        wrap,
        file: await fullPathOf(this.files, path),
      };
    });
  }

  private async isGrey(path: string): Promise<boolean> {
    const { channels, data } = await this.files.readImage(path);
    for (let at = 0; channels >= 3 && at < data.length; at += channels) {
      if (data[at] !== data[at + 1] || data[at] !== data[at + 2]) return false;
    }
    return true;
  }
}
