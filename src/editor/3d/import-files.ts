import { isImagePath } from "../../base/image-formats.ts";
import { isModelPath, isUnreadableModel } from "../../base/model-formats.ts";
import type { App } from "../app.ts";
import { previewHeightmap } from "../heightmaps/heightmap-preview.ts";
import { askForLevelOfSheets } from "../levels/new-level-dialog.tsx";
import { importModels } from "../packs/import-models.ts";
import type { DroppedFile } from "../server/uploads.ts";
import { uploadImages } from "../server/uploads.ts";
import { addAtlas } from "../textures/atlas-edits.ts";
import { dialogs } from "../ui/open-dialog.ts";

/** A resource of Godot's names its type within this many bytes of its start. */
const HEADER_BYTES = 200;

async function isMeshLibrary({ path, file }: DroppedFile): Promise<boolean> {
  if (/\.meshlib$/i.test(path)) return true;
  return /\.t?res$/i.test(path) && (await file.slice(0, HEADER_BYTES).text()).includes("MeshLibrary");
}

/** Finds the files that hold models. Among images, a resource of Godot's is a material unless it says otherwise. */
export async function modelFilesIn(files: readonly DroppedFile[]): Promise<string[]> {
  const paths = files.map(({ path }) => path);
  if (paths.some(isModelPath)) return paths.filter(isModelPath);
  for (const each of files) if (await isMeshLibrary(each)) return [each.path];
  return paths.some(isImagePath) ? [] : paths.filter((path) => /\.(t?res|mesh|t?scn)$/i.test(path)).slice(0, 1);
}

/** Models are a kit or a pack, and any other folder is an atlas. Anything else is taken for a heightmap. */
export async function importFiles3D(app: App, files: readonly DroppedFile[]): Promise<void> {
  const { editor, session } = app;
  const models = await modelFilesIn(files);
  if (models.length > 0 || files.some(({ path }) => isUnreadableModel(path))) await importModels(app, files, models);
  else if (files[0].path.includes("/") || dialogs.value.open === "new atlas") {
    const path = await uploadImages(editor.notices, files);
    if (path) addAtlas(app, path);
  } else await previewHeightmap(editor, session.loader.heightmaps.files, files[0].file);
}

/** With no family for a heightmap to paint, as in an empty project, loose images are most likely sheets of tiles. */
export async function acceptDrop3D(app: App, files: readonly DroppedFile[]): Promise<void> {
  const areLooseImages = files.every(({ path }) => isImagePath(path) && !path.includes("/"));
  if (areLooseImages && !app.editor.families.chosen && !dialogs.value.open) askForLevelOfSheets(files);
  else await importFiles3D(app, files);
}
