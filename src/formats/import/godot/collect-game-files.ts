import { encode } from "fast-png";
import { basename, dirname, extname, join, relative } from "pathe";
import type { GameFile } from "../../../assets/store.ts";
import {
  ASSETS,
  type Files,
  findFirst,
  fullPathOf,
  type OutputFile,
  pathWithin,
  readText,
} from "../../../base/files.ts";
import { isImagePath } from "../../../base/image-formats.ts";
import { distinctNames, fileStem } from "../../../base/names.ts";
import { errorIn } from "../../../base/problem.ts";
import type { Vec2 } from "../../../base/space.ts";
import type { SliceStack } from "../../../geometry/atlas.ts";
import { quote } from "../../export/godot/text.ts";
import { toRgba } from "../atlas/pixels.ts";
import { locate, RES } from "./paths.ts";

const GODOT_READS = /\.(png|jpe?g|webp|svg|bmp|tga|dds|ktx|exr|hdr)$/i;

const needsConverting = (file: string): boolean => isImagePath(file) && !GODOT_READS.test(file);

const EXT_RESOURCE = /^(\[ext_resource\b.*?\bpath=)"([^"\n]+)"/gm;
const INCLUDE = /^(#include\s+)"([^"\n]+)"/gm;

/**
 * For each file extension, the pattern of a reference to another file. It captures the text before the path, and the
 * path.
 */
const REFERENCES: Record<string, RegExp | undefined> = {
  ".tscn": EXT_RESOURCE,
  ".tres": EXT_RESOURCE,
  ".gd": /^([^#\n]*?(?:\bpreload\(\s*|\bextends\s+))["']([^"'\n]+)["']/gm,
  ".gdshader": INCLUDE,
  ".gdshaderinc": INCLUDE,
};

/** Uids are removed from copies, since they belong to the project that a file is copied from. */
const UIDS = /^(\[(?:ext_resource|gd_scene|gd_resource)\b.*?) uid="uid:\/\/\w+"/gm;

/**
 * Gathers the files that a scene refers to. A file in the target Godot project is used where it lies, and any other is
 * copied.
 */
export class AssetCollector {
  private readonly files: Files;
  private readonly target: string | undefined;
  private readonly copies = new Map<string, { copy: OutputFile; needs: string[] }>();

  constructor(files: Files, target: string | undefined) {
    this.files = files;
    this.target = target;
  }

  /** Collects an image as `collect` does, and adds its size. The image is decoded for that unless `size` is given. */
  async collectImage(file: string, folder: string, size?: Vec2): Promise<GameFile> {
    if (isImagePath(file)) {
      const { width, height } = size ? { width: size[0], height: size[1] } : await this.files.readImage(file);
      return { ...(await this.collect(file, folder)), size: [width, height] };
    }
    // An unknown format is accepted if Godot has imported the file, which a plugin may do.
    const isImported = (await this.inTarget(file)) && (await findFirst(this.files, [`${file}.import`]));
    if (isImported || GODOT_READS.test(file)) return this.collect(file, folder);
    throw errorIn(
      file,
      "unsupported-format",
      "Godot cannot read this kind of image, so its tiles are left out. Export it as PNG, and use that.",
    );
  }

  /**
   * Collects a file and all that it refers to. A copy keeps its path relative to `folder` or, if the file lies outside
   * `folder`, the name of the folder that it is in.
   */
  async collect(file: string, folder: string): Promise<GameFile> {
    const inTarget = await this.inTarget(file);
    if (inTarget && !needsConverting(file)) {
      await this.files.read(file);
      return { path: RES + inTarget, copies: [] };
    }
    const { path } = await this.copy(file, folder);
    const needed = new Set([await fullPathOf(this.files, file)]);
    for (const each of needed) for (const need of this.copies.get(each)?.needs ?? []) needed.add(need);
    return { path, copies: [...needed].flatMap((each) => this.copies.get(each)?.copy ?? []) };
  }

  /** Adds an image that was assembled from the terrain strip `file`, and names it after that file. */
  async addAssembled(pixels: SliceStack, file: string, folder: string): Promise<GameFile> {
    const origin = await fullPathOf(this.files, file);
    const path = await this.place(origin.replace(/\.\w+$/, "-47.png"), folder, ".png");
    const copy = { path, content: [encode(pixels)], origin };
    this.copies.set(copy.path, { copy, needs: [] });
    return { path: copy.path, copies: [copy], size: [pixels.width, pixels.height] };
  }

  /**
   * Returns a file's path within the target Godot project, if it can be used there. Godot does not look into hidden
   * folders, and files in `node_modules` may be gone after the next install.
   */
  private async inTarget(file: string): Promise<string | undefined> {
    if (this.target === undefined) return undefined;
    const path = pathWithin(await fullPathOf(this.files, this.target), await fullPathOf(this.files, file));
    return path?.split("/").includes("node_modules") ? undefined : path;
  }

  private async copy(file: string, folder: string): Promise<OutputFile> {
    const origin = await fullPathOf(this.files, file);
    const known = this.copies.get(origin);
    if (known) return known.copy;
    const converted = needsConverting(file);
    const copy: OutputFile = {
      path: await this.place(origin, folder, converted ? ".png" : extname(file)),
      content: "",
      origin,
    };
    const needs: string[] = [];
    // The copy is registered before its references are followed, since they may lead back to it.
    this.copies.set(origin, { copy, needs });
    const references = REFERENCES[extname(file).toLowerCase()];
    if (!references) {
      copy.content = [converted ? encode(toRgba(await this.files.readImage(file))) : await this.files.read(file)];
      return copy;
    }
    const text = (await readText(this.files, file)).replace(UIDS, "$1");
    const moved = new Map<string, string>();
    for (const [, , path] of text.matchAll(references)) {
      const found = await locate(this.files, file, path);
      if (!found)
        throw errorIn(
          file,
          "missing-file",
          `it needs ${path}, which is not there. Build into the Godot project that has it.`,
        );
      needs.push(await fullPathOf(this.files, found));
      const other = await this.copy(found, folder);
      moved.set(path, relative(`/${dirname(copy.path)}`, `/${other.path}`));
    }
    copy.content = text.replace(
      references,
      (_, before: string, path: string) => before + quote(moved.get(path) ?? path),
    );
    return copy;
  }

  /** Chooses the path of a copy. `file` is the original's full path. */
  private async place(file: string, folder: string, ending: string): Promise<string> {
    const inFolder = pathWithin(await fullPathOf(this.files, folder), file);
    const steps = inFolder?.split("/") ?? [basename(dirname(file)), basename(file)];
    const stem = join(ASSETS, ...steps.slice(0, -1).map(fileStem), fileStem(basename(file, extname(file))));
    const taken = [...this.copies.values()].flatMap(({ copy: { path } }) =>
      extname(path).toLowerCase() === ending.toLowerCase() ? path.slice(0, path.length - ending.length) : [],
    );
    return distinctNames([stem], String, taken)[0] + ending.toLowerCase();
  }
}
