import type { App } from "../app.ts";
import { previewHeightmap } from "../heightmaps/heightmap-preview.ts";
import { addKit, MODEL_FILE } from "../kits/kit-edits.ts";
import type { DroppedFile } from "../server/uploads.ts";
import { uploadImages } from "../server/uploads.ts";
import { addAtlas } from "../textures/atlas-edits.ts";
import { dialogs } from "../ui/open-dialog.ts";

/** Models, or a folder of them, are a kit, and any other folder is an atlas. Anything else is taken for a heightmap. */
export async function importFiles3D(app: App, files: readonly DroppedFile[]): Promise<void> {
  const { editor, session } = app;
  if (files.some(({ path }) => MODEL_FILE.test(path))) await addKit(app, files);
  else if (files[0].path.includes("/") || dialogs.value.open === "new atlas") {
    const path = await uploadImages(editor.notices, files);
    if (path) addAtlas(app, path);
  } else await previewHeightmap(editor, session.loader.heightmaps.files, files[0].file);
}
