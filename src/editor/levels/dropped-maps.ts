/** Makes levels of the Tiled, LDtk and Godot maps that are dropped on the editor. */

import { batch } from "@preact/signals";
import { basename, extname } from "pathe";
import { counted, ProblemError } from "../../base/problem.ts";
import { PROJECT_FILE } from "../../formats/project/format.ts";
import { readStoredProject } from "../../formats/project/read.ts";
import { inMemory } from "../../formats/project/savable.ts";
import type { Project } from "../../model/project.ts";
import { type ImportedMaps, isMapDropFile } from "../../protocol/drops.ts";
import type { App } from "../app.ts";
import { HeldDrop } from "../server/held-drop.ts";
import { listProjectFolder } from "../server/requests.ts";
import type { DroppedFile } from "../server/uploads.ts";
import { closeDialog } from "../ui/open-dialog.ts";
import { withImportedLevels } from "./imported-levels.ts";

/** The endings of maps, with those that hold other maps first. Where an ending has other uses, a map's text has the pattern. */
const MAP_FILES: [ending: string, mark?: RegExp][] = [
  [".world"],
  [".ldtk"],
  [".tmx"],
  [".tmj"],
  [".json", /"tilelayer"|"objectgroup"|"app": *"LDtk"/],
  [".tscn", /^(tile_map_data|(layer_\d+\/)?tile_data) = /m],
];
const TOPIC = "maps";
const MAX_DETAILS = 5;

/** Returns the paths of the maps among some files. LDtk's backups do not count, nor its levels' files beside their project. */
export async function mapsAmong(files: readonly DroppedFile[]): Promise<string[]> {
  const endingIn = (ending: string): DroppedFile[] =>
    files
      .filter(({ path }) => extname(path).toLowerCase() === ending && !path.includes("/backups/"))
      .sort((a, b) => a.path.localeCompare(b.path, "en", { numeric: true }));
  const maps: DroppedFile[] = [];
  for (const [ending, mark] of MAP_FILES)
    for (const each of endingIn(ending)) if (!mark || mark.test(await each.file.text())) maps.push(each);
  return (maps.length > 0 ? maps : endingIn(".ldtkl")).map(({ path }) => path);
}

const shortened = (lines: readonly string[]): string[] =>
  lines.length > MAX_DETAILS
    ? [...lines.slice(0, MAX_DETAILS - 1), `and ${lines.length - MAX_DETAILS + 1} more`]
    : [...lines];

/** Adds the `maps` among some files to the project, as one step of undo, and opens the first of their levels. */
export async function importMaps(
  app: App,
  files: readonly DroppedFile[],
  maps: readonly string[],
  evenIfMissing = false,
): Promise<void> {
  const { notices } = app.editor;
  const what = maps.length > 1 ? `the ${maps.length} maps` : basename(maps[0]);
  const drop = new HeldDrop();
  closeDialog();
  notices.show(TOPIC, { kind: "info", text: `Importing ${what}…` });
  try {
    await drop.upload(files.filter(({ path }) => isMapDropFile(path)));
    const { projects, missing, problems } = await drop.send<ImportedMaps>("maps", {}, { maps, evenIfMissing });
    if (missing.length > 0 && !evenIfMissing) {
      const failures = problems.filter(({ severity }) => severity === "error");
      const run = (): void => void importMaps(app, files, maps, true);
      return notices.show(TOPIC, {
        kind: "error",
        text: `Nothing was added. Drop ${what} again together with ${missing.length > 1 ? "these files" : "this file"}, or drop a folder that holds them all:`,
        details: shortened(missing),
        action: failures.length < maps.length ? { label: "Add without", run } : undefined,
      });
    }
    if (projects.length === 0) throw new ProblemError(problems);
    const imported = await Promise.all(projects.map((each) => readStoredProject(inMemory(each), PROJECT_FILE)));
    const names = await addLevels(app, imported);
    const text = `Added ${names.length > 1 ? counted(names.length, "level") : `the level "${names[0]}"`} from ${what}.`;
    notices.show(TOPIC, { kind: "info", text, details: shortened(problems.map(({ message }) => message)) });
  } catch (error) {
    notices.fail(TOPIC, "Nothing was added.", error);
  } finally {
    await drop.discard();
  }
}

/** Returns the names that the levels get. */
async function addLevels({ editor: { document }, session }: App, imported: readonly Project[]): Promise<string[]> {
  for (const each of imported) await session.loader.load(each);
  const onDisk = await listProjectFolder();
  const project = imported.reduce((joined, each) => withImportedLevels(joined, each, onDisk), document.project);
  const added = project.levels.slice(document.project.levels.length);
  batch(() => {
    document.replace("Import map", project);
    document.open(added[0]);
  });
  return added.map(({ name }) => name);
}
