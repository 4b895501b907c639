import { signal } from "@preact/signals";
import { basename, extname } from "pathe";
import { isImagePath } from "../../base/image-formats.ts";
import { assign, group } from "../../model/history.ts";
import type { AtlasSettings, SliceGrid } from "../../model/settings/atlas-settings.ts";
import type { App } from "../app.ts";
import type { Editor } from "../core/editor.ts";
import { unusedName } from "../core/named-lists.ts";
import { dialogs, openDialog } from "../ui/open-dialog.ts";
import { chooseAtlasIfLoaded } from "./texture-edits.ts";

/** The name of the atlas whose settings the atlas dialog shows. */
export const chosenAtlasName = signal("");

export const USUAL_GRID: SliceGrid = [4, 4];

/**
 * Adds an atlas and opens its settings. `image` is one image or a folder, from the project's folder. One that is added
 * from a family's settings is chosen for that family.
 */
export function addAtlas({ editor, session }: App, image: string): void {
  const { project } = editor;
  const { atlases = [] } = project;
  const isImage = isImagePath(image);
  const name = unusedName(basename(image, isImage ? extname(image) : "") || "atlas", atlases);
  const atlas = { name, image, slices: isImage ? USUAL_GRID : undefined };
  editor.document.apply("Add atlas", assign(project, "atlases", [...atlases, atlas]));
  chosenAtlasName.value = name;
  openDialog("atlas");
  if (dialogs.value.behind === "family" && editor.families.chosen) {
    const family = editor.families.chosen.name;
    // The names of its slices decide which of them the family gets, so it has to be read first.
    void session.loadAssets().then(() => chooseAtlasIfLoaded(editor, family, name));
  }
}

export function changeAtlas(editor: Editor, name: string, change: Partial<Omit<AtlasSettings, "name">>): void {
  const { project } = editor;
  const changed = (atlas: AtlasSettings): AtlasSettings => {
    if (change.image === undefined) return { ...atlas, ...change };
    // An image needs to be told its grid, and a folder knows its own.
    const grid = atlas.slices ?? editor.assets.atlases.get(name)?.grid ?? USUAL_GRID;
    return { ...atlas, slices: isImagePath(change.image) ? grid : undefined, ...change };
  };
  const atlases = project.atlases?.map((atlas) => (atlas.name === name ? changed(atlas) : atlas));
  editor.document.apply("Change atlas", assign(project, "atlases", atlases));
}

/** Renames an atlas, in the families that use it too. */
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

/** Deletes an atlas. The families that use it go back to their kits' looks, and its images stay on disk. */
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
