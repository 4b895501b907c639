import { join } from "pathe";
import type { oneAtATime } from "../../base/collections.ts";
import type { Files } from "../../base/files.ts";
import { errorIn, problemsOf } from "../../base/problem.ts";
import { readAtlas } from "../../formats/import/atlas/read.ts";
import { PROJECT_FILE } from "../../formats/project/format.ts";
import { projectSchema } from "../../formats/project/schema.ts";
import { ATLAS_MAPS } from "../../geometry/atlas.ts";
import type { AtlasSettings } from "../../model/settings/atlas-settings.ts";
import type { AtlasInfo, Versions } from "../../protocol/messages.ts";
import { diskFiles } from "../disk.ts";
import { Refusal } from "./http.ts";
import type { ProjectFolder } from "./project-folder.ts";

export const atlasSchema = projectSchema.shape.atlases.unwrap().element;

interface Server {
  watch(path: string): void;
  inTurn: ReturnType<typeof oneAtATime>;
}

/** Reads an atlas as `build` does, into the form that `AtlasInfo` describes. */
export async function atlasForm(folder: ProjectFolder, settings: AtlasSettings, server: Server): Promise<FormData> {
  const versions: Versions = {};
  const form = new FormData();
  const about: AtlasInfo = { sizes: [], problems: [], versions };
  try {
    const { atlas, problems } = await readAtlas(filesFor(folder, settings, versions, server), folder.path, settings);
    const { maps, ...rest } = atlas;
    Object.assign(about, { atlas: rest, problems });
    for (const map of ATLAS_MAPS) {
      const stack = maps[map];
      if (!stack) continue;
      about.sizes.push([map, stack.width, stack.height]);
      form.set(map, new Blob([stack.data]));
    }
  } catch (error) {
    about.problems = problemsOf(error);
  }
  form.set(
    "about",
    JSON.stringify({ ...about, problems: about.problems.map((problem) => folder.withoutFolderPath(problem)) }),
  );
  return form;
}

/**
 * Returns the files that the editor may use, and records the version of each one that is read. When something has to
 * wait until the project is saved, the project file's version is recorded, so that saving makes the atlas be read
 * again.
 */
function filesFor(folder: ProjectFolder, settings: AtlasSettings, versions: Versions, server: Server): Files {
  const recordVersion = async (path: string): Promise<string> => {
    server.watch(path);
    versions[path] ??= await folder.version(path);
    return path;
  };
  const rereadOnSave = (): Promise<string> => recordVersion(join(folder.path, PROJECT_FILE));
  const locate = (path: string): Promise<string> =>
    folder.locate(path, "atlas").catch(async (error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      await rereadOnSave();
      throw errorIn(
        path,
        "request-refused",
        "it is hidden, or outside the project's folder. Save the project to let the editor read it.",
      );
    });
  const isSaved = async (): Promise<boolean> => {
    const saved = await folder.readProject().catch((error: unknown) => void problemsOf(error));
    const same = ({ image, slices }: AtlasSettings): boolean =>
      image === settings.image && String(slices) === String(settings.slices);
    return saved?.atlases?.some(same) ?? false;
  };
  return {
    read: async (path) => diskFiles.read(await recordVersion(await locate(path))),
    readImage: async (path) => diskFiles.readImage(await recordVersion(await locate(path))),
    list: async (path) => {
      const full = await locate(path);
      return (await diskFiles.list(full)) && diskFiles.list(await recordVersion(full));
    },
    // Slice numbers are written only for an atlas that is saved, so trying out a folder or a grid leaves nothing
    // behind.
    writeText: async (path, content) => {
      const full = await locate(path);
      if (await isSaved()) await server.inTurn(() => folder.write([{ path: full, content }]));
      else await rereadOnSave();
    },
  };
}
