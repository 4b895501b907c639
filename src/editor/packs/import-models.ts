/** What becomes of dropped models: a kit at once, or a pack's proposal for the person to correct. */

import { basename, join, relative } from "pathe";
import { quoteSome } from "../../assets/kits/from-models/names.ts";
import { kitSettingsOf } from "../../assets/kits/from-models/project-kits.ts";
import { packedAs } from "../../assets/packs/sorting/propose-import.ts";
import { isModelPath, modelStem, unreadableModels } from "../../base/model-formats.ts";
import { fileStem, foldName } from "../../base/names.ts";
import { counted, type Problem, problemIn, problemsOf, throwOnError } from "../../base/problem.ts";
import type { PackSettings } from "../../model/settings/pack-settings.ts";
import type { App } from "../app.ts";
import { addKit, takenKitNames } from "../kits/kit-edits.ts";
import { type DroppedFile, unusedFolder } from "../server/uploads.ts";
import { closeDialog, openDialog } from "../ui/open-dialog.ts";
import { type DroppedModels, ModelDrop } from "./model-drop.ts";
import { type OpenPack, showInPackDialog } from "./open-pack.ts";
import { draftOf, newDraft, withNewModels } from "./pack-draft.ts";
import { gridOfProps, hasGrid } from "./pack-edits.ts";

const KITS_FOLDER = "kits";
const PACKS_FOLDER = "packs";

/** Whether a warning is about a file that could not be read, and so is not copied into the project. */
const isLeftOut = ({ code }: Problem): boolean => code === "damaged-file" || code === "unsupported-format";

/** The paths in a drop. */
interface Layout {
  /** The name of the folder or the file that was dropped. Several loose files have none. */
  name?: string;
  /** The folder that holds everything, which is `.` for loose files. */
  top: string;
  /** What to read: the only model file, or else that folder. */
  inner: string;
  /** The files that hold models. */
  sources: readonly string[];
}

function layoutOf(files: readonly DroppedFile[], sources: readonly string[]): Layout {
  const [first] = files[0].path.split("/");
  const top = files.every(({ path }) => path.startsWith(`${first}/`)) ? first : ".";
  const inner = sources.length === 1 ? sources[0] : top;
  return { name: inner === "." ? undefined : inner === top ? top : modelStem(inner), top, inner, sources };
}

/** Reads dropped models, which are the files in `sources`. With `asPack`, even a single kit is shown as a pack. */
export async function importModels(
  app: App,
  files: readonly DroppedFile[],
  sources: readonly string[],
  asPack = false,
): Promise<void> {
  const { notices } = app.editor;
  const layout = layoutOf(files, sources);
  const drop = new ModelDrop();
  notices.close("models");
  showInPackDialog({ name: layout.name ?? counted(sources.length, "model"), drop });
  try {
    const unreadable = unreadableModels(
      layout.name ?? files[0].path,
      files.map(({ path }) => path),
    );
    if (sources.length === 0) throwOnError(unreadable);
    const read = await drop.read(files, layout.inner);
    if (drop.isDiscarded) return;
    read.file.problems.push(...unreadable.filter(({ severity }) => severity === "warning"));
    const old = packLike(app, layout, read);
    if (read.isOneKit && !asPack && !old) return await importKit(app, drop, layout, read);
    const pack = await proposed(app, drop, layout, read, old);
    if (!drop.isDiscarded) showInPackDialog({ pack });
  } catch (error) {
    problemsOf(error);
    if (drop.isDiscarded) return;
    closeDialog();
    notices.fail("models", "Nothing was added.", error);
  }
}

/** Returns the share of the dropped models whose names the models at a path of the project have too. */
function shareKnown({ session }: App, path: string, { file }: DroppedModels): number {
  const known = new Set(session.loader.kits.fileAt(path).models.map(({ name }) => name));
  return file.models.filter(({ name }) => known.has(name)).length / file.models.length;
}

/** Splits a path that a drop was copied to into the folder that was made for it, and the drop's own part. */
function splitCopied(path: string, parent: string): { to: string; inner: string } | undefined {
  const [first, second, ...rest] = path.split("/");
  return first === parent && second ? { to: `${first}/${second}`, inner: rest.join("/") || "." } : undefined;
}

/** Adds a kit and opens its sheet. If it was dropped before, its files are replaced instead, and its settings stay. */
async function importKit(
  app: App,
  drop: ModelDrop,
  { name = "tiles", inner }: Layout,
  read: DroppedModels,
): Promise<void> {
  const { editor } = app;
  const old = kitSettingsOf(editor.project).find(
    ({ path }) =>
      splitCopied(path, KITS_FOLDER)?.inner === inner && (inner !== "." || shareKnown(app, path, read) > 0.5),
  );
  if (old) {
    const isAgreed = await editor.questions.confirm({
      title: `Update the kit "${old.name}"?`,
      text: "Its settings and its cells stay. What you dropped replaces:",
      items: [old.path],
      note: "Undo does not bring files back. To add it as another kit, rename it and drop it again.",
      action: "Update",
    });
    if (isAgreed) await drop.keep(splitCopied(old.path, KITS_FOLDER)?.to as string, true);
    closeDialog();
    if (isAgreed) editor.notices.tell(`Updated the kit "${old.name}".`);
    return;
  }
  const to = await unusedFolder(KITS_FOLDER, name);
  await drop.keep(to, false);
  await app.session.loader.kits.read(join(to, inner));
  addKit(editor, name, join(to, inner));
  openDialog("kit");
  // What was left out is not copied, so the kit's own problems will not mention it.
  const [warning] = read.file.problems.filter(isLeftOut);
  if (warning) editor.notices.show("models", { kind: "error", text: warning.message });
}

/** Finds the pack that is being dropped again: it has nearly all of these models, or the same name and many of them. */
function packLike(app: App, { name }: Layout, read: DroppedModels): PackSettings | undefined {
  const withoutCopy = (folder: string): string => foldName(folder).replace(/(-\d+)+$/, "");
  return app.editor.project.packs?.find(({ path }) => {
    const [known, count] = [shareKnown(app, path, read), app.session.loader.kits.fileAt(path).models.length];
    const folder = basename(splitCopied(path, PACKS_FOLDER)?.to ?? path);
    if (name !== undefined && withoutCopy(folder) === withoutCopy(fileStem(name))) return known >= 0.3 || count === 0;
    return known >= 0.8 && read.file.models.length >= 0.5 * count;
  });
}

/** Whether a drop has every model file of a pack, at the same place. Only then does replacing them leave nothing stale. */
function coversPack({ session }: App, { path }: PackSettings, { top, inner, sources }: Layout): boolean {
  const copied = splitCopied(path, PACKS_FOLDER);
  const files = Object.keys(session.loader.kits.cache.get(path)?.versions ?? {}).filter(isModelPath);
  return (
    copied !== undefined &&
    join(top, copied.inner) === inner &&
    files.every((file) => sources.includes(join(top, relative(join(session.folder, copied.to), file))))
  );
}

async function proposed(
  app: App,
  drop: ModelDrop,
  layout: Layout,
  { file, proposal }: DroppedModels,
  old?: PackSettings,
): Promise<OpenPack> {
  const { project } = app.editor;
  const name = layout.name ?? "pack";
  const models = packedAs(file.models);
  const taken = [...takenKitNames(project), ...project.families];
  const replaces = old !== undefined && coversPack(app, old, layout);
  const to = (replaces && splitCopied(old.path, PACKS_FOLDER)?.to) || (await unusedFolder(PACKS_FOLDER, name));
  const path = layout.inner === layout.top ? to : join(to, relative(`/${layout.top}`, `/${layout.inner}`));
  const kept = { ...file, problems: file.problems.filter((problem) => !isLeftOut(problem)) };
  const common = { path, models, incoming: { drop, file: kept, from: layout.top, to, replaces } };
  if (!old) {
    const draft = newDraft(name, proposal, taken);
    const cellSize = hasGrid(draft) ? draft.cellSize : gridOfProps(models, project);
    return { ...common, draft: { ...draft, cellSize }, problems: file.problems };
  }

  const before = new Set(packedAs(app.session.loader.kits.fileAt(old.path).models).map((model) => model.name));
  for (const settings of old.models) before.add(settings.name);
  const lost = [...before].filter((each) => !models.some((model) => model.name === each));
  const message = `it no longer has ${quoteSome(lost)}. Wherever you have used ${lost.length > 1 ? "those" : "that"}, the list of problems will say so.`;
  return {
    ...common,
    old,
    draft: withNewModels(draftOf(project, old, models), before, proposal, taken),
    problems: [...(lost.length > 0 ? [problemIn(name, "warning", "doubtful-kit", message)] : []), ...file.problems],
  };
}
