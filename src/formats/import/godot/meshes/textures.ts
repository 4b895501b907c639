import { basename, extname } from "pathe";
import { getOrInsert } from "../../../../base/collections.ts";
import { fullPathOf, readText } from "../../../../base/files.ts";
import { textureTypeOf } from "../../../../base/image-formats.ts";
import { errorIn, ignoringProblems } from "../../../../base/problem.ts";
import type { Texture } from "../../../../geometry/material.ts";
import type { Document } from "../document.ts";
import type { Resources } from "../resources.ts";
import type { Value } from "../values.ts";

type Sampling = Pick<Texture, "uvMap" | "nearest" | "wrap">;

/** Reads the image files that materials refer to. Uses of one image with the same sampling share one `Texture`. */
export class Textures {
  readonly resources: Resources;
  private readonly images = new Map<string, Promise<Uint8Array>>();
  private readonly textures = new Map<string, Texture>();

  constructor(resources: Resources) {
    this.resources = resources;
  }

  async pathOf(document: Document, reference: Value): Promise<string> {
    const path = await this.resources.fileOf(document, reference);
    if (path !== undefined) return path;
    throw errorIn(
      document.file,
      "unsupported-feature",
      "the image is not a file of its own. Save it as PNG, and use that.",
    );
  }

  async read(path: string, sampling: Sampling): Promise<Texture> {
    const bytes = await getOrInsert(this.images, path, () => this.resources.files.read(path));
    const mimeType = textureTypeOf(bytes);
    if (!mimeType)
      throw errorIn(
        path,
        "unsupported-format",
        "only PNG, JPEG and WebP textures are kept. Save it as PNG, and use that.",
      );
    const name = basename(path, extname(path));
    const texture = { name, mimeType, bytes, ...sampling, file: await fullPathOf(this.resources.files, path) };
    return getOrInsert(this.textures, JSON.stringify([path, sampling]), () => texture);
  }

  /** Godot 3 keeps an image's filter with its import settings, and not in the material. */
  async importedAsNearest(path: string): Promise<boolean> {
    const settings = await ignoringProblems(readText(this.resources.files, `${path}.import`));
    return /^flags\/filter=false/m.test(settings ?? "");
  }

  /** Whether two channels of an image are equal in every pixel. Red, green, blue and alpha are 0 to 3. */
  async channelsAgree(path: string, a: number, b: number): Promise<boolean> {
    if (a === b) return true;
    if (a > 2 || b > 2) return false;
    const { data, channels } = await this.resources.files.readImage(path);
    for (let at = 0; channels >= 3 && at < data.length; at += channels) if (data[at + a] !== data[at + b]) return false;
    return true;
  }
}
