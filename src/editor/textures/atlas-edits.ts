import { basename, extname } from "pathe";
import { IMAGE_FORMATS, isImagePath, isUnreadableImage } from "../../base/image-formats.ts";
import { counted, errorIn, type Problem, ProblemError, problemsOf } from "../../base/problem.ts";
import { assign, group } from "../../model/history.ts";
import type { AtlasSettings, SliceGrid } from "../../model/settings/atlas-settings.ts";
import { isAtlasFile } from "../../protocol/messages.ts";
import type { Editor } from "../core/editor.ts";
import { unusedName } from "../core/names.ts";
import { ask } from "../server/requests.ts";
import { chooseNewAtlas } from "./texture-edits.ts";
import type { DroppedFile } from "../server/uploads.ts";
import { unusedFolder, uploadImage } from "../server/uploads.ts";

const ATLASES_FOLDER = "atlases";
export const USUAL_GRID: SliceGrid = [4, 4];

/**
 * Adds an atlas and opens its settings. `image` is one image or a folder, from the project's folder. One that is added
 * from a family's settings is chosen for that family.
 */
export function addAtlas(editor: Editor, image: string): void {
  const { project } = editor;
  const { atlases = [] } = project;
  const isImage = isImagePath(image);
  const name = unusedName(basename(image, isImage ? extname(image) : "") || "atlas", atlases);
  const atlas = { name, image, slices: isImage ? USUAL_GRID : undefined };
  editor.document.apply("Add atlas", assign(project, "atlases", [...atlases, atlas]));
  chosenAtlasName.value = name;
  openDialog("atlas");
  if (editor.dialogBehind === "family" && editor.families.chosen) void chooseNewAtlas(editor, editor.families.chosen.name, name);
}

export function changeAtlas(editor: Editor, name: string, change: Partial<Omit<AtlasSettings, "name">>): void {
  const { project } = editor;
  const changed = (atlas: AtlasSettings): AtlasSettings => {
    if (change.image === undefined) return { ...atlas, ...change };
    // An image needs to be told its grid, and a folder knows its own.
    const grid = atlas.slices ?? project.loadedAtlases?.get(name)?.grid ?? USUAL_GRID;
    return { ...atlas, slices: isImagePath(change.image) ? grid : undefined, ...change };
  };
  const atlases = project.atlases?.map((atlas) => (atlas.name === name ? changed(atlas) : atlas));
  editor.document.apply("Change atlas", assign(project, "atlases", atlases));
}

/** The families that use it follow. */
export function renameAtlas(editor: Editor, from: string, to: string): void {
  const { project } = editor;
  const atlases = project.atlases?.map((atlas) => (atlas.name === from ? { ...atlas, name: to } : atlas));
  const families = project.families.map((family) =>
    family.texture?.atlas === from ? { ...family, texture: { ...family.texture, atlas: to } } : family,
  );
  editor.document.apply(
    "Rename atlas",
    group([
      assign(project, "atlases", atlases),
      assign(project, "families", families),
      assign(chosenAtlasName, "value", to),
    ]),
  );
}

/** The families that use it go back to their kits' looks. Its images stay on disk. */
export function removeAtlas(editor: Editor, name: string): void {
  const { project } = editor;
  const atlases = project.atlases?.filter((atlas) => atlas.name !== name);
  const families = project.families.map((family) =>
    family.texture?.atlas === name ? { ...family, texture: undefined } : family,
  );
  editor.document.apply(
    "Delete atlas",
    group([assign(project, "atlases", atlases), assign(project, "families", families)]),
  );
}

/** Copies one image, or a folder of them, into the project. Returns its path there, or tells why it cannot. */
export function copySource(editor: Editor, dropped: readonly DroppedFile[]): Promise<string | undefined> {
  return copying(editor, async () => {
    const [{ path, file }] = dropped;
    if (!path.includes("/")) return uploadImage(file);
    const [wanted] = path.split("/");
    const folder = await unusedFolder(ATLASES_FOLDER, wanted);
    const inside = dropped.flatMap((each) =>
      each.path.startsWith(`${wanted}/`) ? { ...each, path: each.path.slice(wanted.length + 1) } : [],
    );
    await copyFiles(editor, wanted, inside, folder);
    return folder;
  });
}

/** Copies more images into an atlas's folder, where they are noticed as any others are. */
export async function addImages(editor: Editor, { image }: AtlasSettings, dropped: readonly DroppedFile[]): Promise<void> {
  await copying(editor, () => copyFiles(editor, dropped[0].path, dropped, image));
}

/** A file that is refused does not hold up the others. */
async function copyFiles(editor: Editor, source: string, dropped: readonly DroppedFile[], folder: string): Promise<void> {
  const shown = dropped.filter(({ path }) => !/(^|\/)\./.test(path));
  const unreadable = shown.find(({ path }) => isUnreadableImage(path));
  if (unreadable)
    throw errorIn(
      unreadable.path,
      "unsupported-format",
      `Tilewright cannot read this kind of image. Save it as ${IMAGE_FORMATS}.`,
    );
  if (!shown.some(({ path }) => isImagePath(path)))
    throw errorIn(source, "empty-input", `there is no ${IMAGE_FORMATS} image here.`);
  const refusals: Problem[] = [];
  let images = 0;
  for (const { path, file } of shown.filter((each) => isAtlasFile(each.path))) {
    try {
      await ask("atlas-file", file, { path: `${folder}/${path}` });
      if (isImagePath(path)) images++;
    } catch (error) {
      refusals.push(...problemsOf(error));
    }
  }
  if (refusals.length === 0) return;
  if (images === 0) throw new ProblemError(refusals);
  const lead = `Copied ${counted(images, "image")}, and left out ${refusals.length}.`;
  editor.notices.fail("atlas images", lead, new ProblemError(refusals));
}

async function copying<T>({ session: { notices } }: Editor, copy: () => Promise<T>): Promise<T | undefined> {
  notices.close("atlas images");
  notices.show("atlas", { kind: "info", text: "Copying into the project…" });
  try {
    const result = await copy();
    notices.close("atlas");
    return result;
  } catch (error) {
    notices.fail("atlas", "That cannot be used in an atlas.", error);
    return undefined;
  }
}
