import { encode } from "fast-png";
import { basename, dirname, extname, isAbsolute, join, relative } from "pathe";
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
import { toRgba } from "../atlas/pixels.ts";
import { readResourceText } from "./document.ts";
import { companionsOf, endingOfCopy, rewriterFor } from "./file-references.ts";
import type { GamePaths } from "./game-paths.ts";
import { subResourceText } from "./materials/sub-resources.ts";
import { importSettingsOf } from "./materials/texture-settings.ts";
import { hasBinaryEnding, RES, UID } from "./paths.ts";

const GODOT_READS = /\.(png|jpe?g|webp|svg|bmp|tga|dds|ktx|exr|hdr)$/i;

const needsConverting = (file: string): boolean => isImagePath(file) && !GODOT_READS.test(file);

const keyOf = (origin: string, id: string | undefined): string => (id === undefined ? origin : `${origin}::${id}`);

interface Copy {
  copy: OutputFile;
  /** The keys of the copies that it refers to. */
  needs: string[];
  /** Why it could not be made. */
  error?: unknown;
}

/**
 * Gathers the files that a scene refers to. A file in the target Godot project is used where it lies, and any other is
 * copied.
 */
export class AssetCollector {
  private readonly paths: GamePaths;
  readonly files: Files;
  private readonly target: string | undefined;
  private readonly copies = new Map<string, Copy>();

  constructor(paths: GamePaths, target: string | undefined) {
    this.paths = paths;
    this.files = paths.files;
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
   * `folder`, the name of the folder that it is in. With an `id`, that sub-resource is copied into a file of its own.
   */
  async collect(file: string, folder: string, id?: string): Promise<GameFile> {
    const inTarget = await this.inTarget(file);
    if (inTarget && !needsConverting(file) && id === undefined) {
      await this.files.read(file);
      return { path: RES + inTarget, copies: [] };
    }
    const { path } = await this.copy(file, folder, id);
    const needed = new Set([keyOf(await fullPathOf(this.files, file), id)]);
    for (const each of needed) for (const need of this.copies.get(each)?.needs ?? []) needed.add(need);
    for (const each of needed) if (this.copies.get(each)?.error) throw this.copies.get(each)?.error;
    return { path, copies: [...needed].flatMap((each) => this.copies.get(each)?.copy ?? []) };
  }

  /** Adds an image that was made from the image `file`, and names it after that file with a `suffix`. */
  async addMade(pixels: SliceStack, file: string, suffix: string, folder: string): Promise<GameFile> {
    const origin = await fullPathOf(this.files, file);
    const path = await this.place(origin.replace(/\.\w+$/, `-${suffix}.png`), folder, ".png");
    const copy = { path, content: [encode(pixels)], origin };
    this.copies.set(copy.path, { copy, needs: [] });
    return { path: copy.path, copies: [copy], size: [pixels.width, pixels.height], pixels };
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

  private async copy(file: string, folder: string, id?: string): Promise<OutputFile> {
    const origin = await fullPathOf(this.files, file);
    const known = this.copies.get(keyOf(origin, id));
    if (known) return known.copy;
    const path = await (id === undefined
      ? this.place(origin, folder, needsConverting(file) ? ".png" : await endingOfCopy(this.files, file))
      : this.place(join(dirname(origin), basename(origin, extname(origin)), `${fileStem(id)}.tres`), folder, ".tres"));
    const made: Copy = { copy: { path, content: "", origin }, needs: [] };
    // The copy is registered before its references are followed, since they may lead back to it.
    this.copies.set(keyOf(origin, id), made);
    await this.fill(made, file, folder, id).catch((error: unknown) => Object.assign(made, { error }));
    return made.copy;
  }

  private async fill(made: Copy, file: string, folder: string, id?: string): Promise<void> {
    const { copy, needs } = made;
    const rewrite = rewriterFor(copy.path);
    if (needsConverting(file)) copy.content = [encode(toRgba(await this.files.readImage(file)))];
    if (!rewrite) return needsConverting(file) ? undefined : this.fillAsItIs(made, file);
    /** Returns the path by which the copy refers to another file. */
    const take = async (other: string): Promise<string> => {
      // A second copy of one of the game's own scripts would claim the same `class_name`.
      const inTarget = await this.inTarget(other);
      if (inTarget && !needsConverting(other)) return RES + inTarget;
      needs.push(await fullPathOf(this.files, other));
      return relative(`/${dirname(copy.path)}`, `/${(await this.copy(other, folder)).path}`);
    };
    const names = new Set<string>();
    const text = hasBinaryEnding(file)
      ? (await readResourceText(this.files, file)).text
      : await readText(this.files, file);
    copy.content = await rewrite(file, id === undefined ? text : subResourceText(file, text, id), {
      path: async (path, uid) => {
        const found = await this.paths.findResource(file, path, uid);
        if (found) return take(found);
        const isInGame = path.startsWith(RES) || path.startsWith(UID);
        const advice = isInGame
          ? "Build into the Godot project that has it."
          : "Restore it, or mend the path in Godot.";
        throw errorIn(file, "missing-file", `it needs ${path}, which is not there. ${advice}`);
      },
      name: (name) => names.add(name),
    });
    for (const name of names) {
      const script = await this.paths.scriptOfClass(file, name);
      if (script) await take(script);
    }
  }

  /**
   * A model's own files keep their places beside it. Godot shows a model that lacks an image, so one may be missing.
   * An image keeps its import settings.
   */
  private async fillAsItIs({ copy, needs }: Copy, file: string): Promise<void> {
    const bytes = await this.files.read(file);
    copy.content = [bytes];
    const settings = GODOT_READS.test(file) ? await importSettingsOf(this.files, file) : undefined;
    if (settings !== undefined) {
      const path = `${copy.path}.import`;
      this.copies.set(path, { copy: { path, content: settings, origin: `${copy.origin}.import` }, needs: [] });
      needs.push(path);
    }
    for (const written of companionsOf(file, bytes)) {
      const [other, path] = [await this.paths.find(file, written), join(dirname(copy.path), written)];
      if (!other) continue;
      if (!path.startsWith(`${ASSETS}/`) || isAbsolute(written)) {
        const advice = "Put it beside the model, or build into the Godot project that has both.";
        throw errorIn(file, "unsupported-feature", `a copy of this model would not find ${written}. ${advice}`);
      }
      const origin = await fullPathOf(this.files, other);
      const [key = path, known] = [...this.copies].find(([, each]) => each.copy.path === path) ?? [];
      if (known && known.copy.origin !== origin)
        throw errorIn(other, "asset-name-clash", `its copy would replace that of ${known.copy.origin}. Rename one.`);
      needs.push(known || this.copies.has(origin) ? key : origin);
      if (known) continue;
      const made: Copy = { copy: { path, content: "", origin }, needs: [] };
      this.copies.set(needs[needs.length - 1], made);
      await this.fillAsItIs(made, other);
    }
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
