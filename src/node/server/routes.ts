import { type Context, Hono } from "hono";
import { basename } from "pathe";
import * as z from "zod";
import { bytesOf } from "../../base/bytes.ts";
import { getOrInsert, oneAtATime } from "../../base/collections.ts";
import type { Image } from "../../base/files.ts";
import { isImagePath } from "../../base/image-formats.ts";
import { readModels } from "../../load/assets/models.ts";
import {
  IMAGE_HEADER,
  isAtlasFile,
  KIT_FILE,
  type SessionInfo,
  VERSION_HEADER,
  type Versions,
} from "../../protocol/messages.ts";
import type { PackedModels } from "../../protocol/packed-models.ts";
import { packModels } from "../../protocol/packed-models.ts";
import { diskFiles } from "../disk.ts";
import { decodeImage } from "../image.ts";
import { observedFiles } from "../watch.ts";
import { addFile, addImage, copyStarterParts, copyStarterTerrain } from "./additions.ts";
import { atlasForm, atlasSchema } from "./atlases.ts";
import { DraftStore, draftSchema, filesSchema, tabSchema, versionsSchema } from "./drafts.ts";
import { dropRoutes } from "./drops.ts";
import { exportProject } from "./export.ts";
import { listGameFiles, takeDroppedScene } from "./game-files.ts";
import { queryOf, Refusal, readBytes, readJson, sendBytes } from "./http.ts";
import { listArt } from "./list-art.ts";
import { listMaterials, materialAnswer } from "./materials.ts";
import { type ProjectFolder, versionOf } from "./project-folder.ts";
import { gameReading, sceneAnswer } from "./scenes.ts";
import type { Tabs } from "./tabs.ts";

const saveSchema = z.object({ write: filesSchema, remove: z.array(z.string()), expected: versionsSchema });

function sendImage(context: Context, { width, height, channels, data }: Image): Response {
  context.header(IMAGE_HEADER, [width, height, channels, data.BYTES_PER_ELEMENT].join(" "));
  return sendBytes(context, bytesOf(data));
}

/** Answers with the result of some work as JSON, or with `null` if it has none. */
const json =
  (work: (context: Context) => Promise<unknown>) =>
  async (context: Context): Promise<Response> =>
    context.json((await work(context)) ?? null);

/** Everything that the editor can ask of the server. The routes lie under `/api`. */
export function routesFor(folder: ProjectFolder, tabs: Tabs): Hono {
  const drafts = new DraftStore(folder.path);
  /** Writes take turns, so that two tabs cannot both find the disk unchanged. */
  const inTurn = oneAtATime();
  const exportsInTurn = oneAtATime();
  const readGame = gameReading(folder, tabs);
  /** Returns the full path that is asked for. Its version is taken before it is read, so a change in between is not missed. */
  const open = async (context: Context, as: "text" | "image"): Promise<string> => {
    const path = await folder.locate(queryOf(context, "path"), as);
    tabs.watch(path);
    context.header(VERSION_HEADER, await folder.version(path));
    return path;
  };
  const api = new Hono();

  // Reading the project's files.
  api.get(
    "/greeting",
    json(
      async (): Promise<SessionInfo> => ({
        folder: folder.path,
        drafts: await inTurn(() => drafts.all()),
        tabs: tabs.ids,
      }),
    ),
  );
  api.get("/file", async (context) => {
    const bytes = await diskFiles.read(await open(context, "text"));
    context.header(VERSION_HEADER, versionOf(bytes));
    return sendBytes(context, bytes);
  });
  api.get(
    "/list",
    json(async (context) => diskFiles.list(await open(context, "image"))),
  );
  api.get("/image", async (context) => sendImage(context, await diskFiles.readImage(await open(context, "image"))));
  api.get("/svg", async (context) => {
    if (!/\.svg$/i.test(queryOf(context, "path"))) throw new Refusal(403, "Only an SVG is sent as it is.");
    return sendBytes(context, await diskFiles.read(await open(context, "image")));
  });
  api.get(
    "/models",
    json((context) => packedModels(folder, tabs, queryOf(context, "path"), queryOf(context, "kit") === "true")),
  );
  api.get(
    "/scene",
    json((context) => sceneAnswer(readGame, queryOf(context, "path"), queryOf(context, "to"))),
  );
  api.get(
    "/material",
    json((context) => materialAnswer(readGame, queryOf(context, "path"), queryOf(context, "to"))),
  );
  api.get(
    "/materials",
    json(() => listMaterials(folder)),
  );
  api.get(
    "/game-files",
    json(() => listGameFiles(folder)),
  );
  api.post("/atlas", async (context) => {
    const settings = await readJson(context, atlasSchema);
    const form = new Response(await atlasForm(folder, settings, { watch: (path) => tabs.watch(path), inTurn }));
    return context.body(await form.arrayBuffer(), 200, Object.fromEntries(form.headers));
  });
  api.get(
    "/atlas-sources",
    json(() => listArt(folder)),
  );
  api.post("/decode", async (context) =>
    sendImage(context, await decodeImage(queryOf(context, "name"), await readBytes(context))),
  );
  api.post(
    "/versions",
    json(async (context) => {
      // This is how a restarted server learns which files its tabs have read.
      const paths = await readJson(context, z.array(z.string()));
      for (const path of paths) tabs.watch(await folder.locate(path, "any"));
      return folder.versions(paths);
    }),
  );

  // Adding files to the project.
  api.post(
    "/starter-parts",
    json((context) => inTurn(() => copyStarterParts(folder, queryOf(context, "set")))),
  );
  api.post(
    "/starter-terrain",
    json(() => inTurn(() => copyStarterTerrain(folder))),
  );
  api.post(
    "/kit-file",
    json(async (context) =>
      addFile(folder, queryOf(context, "path"), await readBytes(context), (path) => KIT_FILE.test(path)),
    ),
  );
  api.route("/drop", dropRoutes(folder, tabs));
  api.post(
    "/dropped-scene",
    json(async (context) => {
      const [path, bytes] = [queryOf(context, "path"), await readBytes(context)];
      return inTurn(() => takeDroppedScene(folder, path, bytes));
    }),
  );
  api.post(
    "/atlas-file",
    json(async (context) => {
      const [path, bytes] = [queryOf(context, "path"), await readBytes(context)];
      if (isImagePath(path)) await decodeImage(basename(path), bytes);
      await inTurn(() => addFile(folder, path, bytes, isAtlasFile));
    }),
  );
  api.post(
    "/image",
    json(async (context) => {
      const [name, bytes] = [queryOf(context, "name"), await readBytes(context)];
      await decodeImage(name, bytes);
      return inTurn(() => addImage(folder, name, bytes));
    }),
  );

  // Saving and exporting.
  api.post(
    "/save",
    json(async (context) => {
      const save = await readJson(context, saveSchema);
      const versions = await inTurn(() => folder.save(save));
      for (const { path } of save.write) tabs.watch(await folder.locate(path, "text"));
      return versions;
    }),
  );
  api.post(
    "/export",
    json((context) =>
      exportsInTurn(() => exportProject(folder, queryOf(context, "force") === "true", queryOf(context, "allow"))),
    ),
  );
  api.post(
    "/draft",
    json(async (context) => {
      const draft = await readJson(context, draftSchema);
      await inTurn(() => drafts.keep(draft));
    }),
  );
  api.post(
    "/drop-draft",
    json(async (context) => {
      const tab = await readJson(context, tabSchema);
      await inTurn(() => drafts.drop(tab));
    }),
  );
  return api;
}

/** Reads a kit's model files, and notes the version of each before it is read. */
async function packedModels(folder: ProjectFolder, tabs: Tabs, kitPath: string, isKit: boolean): Promise<PackedModels> {
  const versionByPath = new Map<string, Promise<string>>();
  const files = observedFiles(async (path) => {
    folder.namedModels.add(path);
    tabs.watch(path);
    await getOrInsert(versionByPath, path, () => folder.version(path));
  });
  const file = await readModels(files, await folder.locate(kitPath, "any"), { isKit });
  const versions: Versions = {};
  for (const [path, version] of versionByPath) versions[path] = await version;
  const problems = file.problems.map((problem) => folder.withoutFolderPath(problem));
  return packModels({ ...file, problems }, versions, (bytes) => Buffer.from(bytes).toString("base64"));
}
