import type { IncomingMessage, ServerResponse } from "node:http";
import { basename } from "pathe";
import * as z from "zod";
import { bytesOf } from "../../base/bytes.ts";
import { getOrInsert, oneAtATime } from "../../base/collections.ts";
import type { Image } from "../../base/files.ts";
import { isImagePath } from "../../base/image-formats.ts";
import { readModels } from "../../load/models.ts";
import {
  type Greeting,
  IMAGE_HEADER,
  isAtlasFile,
  KIT_FILE,
  VERSION_HEADER,
  type Versions,
} from "../../protocol/messages.ts";
import { packModels } from "../../protocol/packed-models.ts";
import { diskFiles } from "../disk.ts";
import { decodeImage } from "../image.ts";
import { noticing } from "../watch.ts";
import { addFile, addImage } from "./additions.ts";
import { atlasSources } from "./atlas-sources.ts";
import { atlasForm, atlasSchema } from "./atlases.ts";
import { Drafts, draftSchema, filesSchema, tabSchema, versionsSchema } from "./drafts.ts";
import { exportProject } from "./export.ts";
import { Refusal, readBody, readJson, sendForm } from "./http.ts";
import { type ProjectFolder, versionOf } from "./project-folder.ts";
import { copyStarterParts } from "./starter-parts.ts";
import { copyStarterTerrain } from "./starter-terrain.ts";
import type { Tabs } from "./tabs.ts";

export interface Exchange {
  request: IncomingMessage;
  response: ServerResponse;
  query(name: string): string;
}

/** What it returns is sent as JSON, unless it has begun an answer itself. */
export type Route = (exchange: Exchange) => Promise<unknown>;

const saveSchema = z.object({ write: filesSchema, remove: z.array(z.string()), expected: versionsSchema });

function sendImage(response: ServerResponse, { width, height, channels, data }: Image): void {
  response.setHeader(IMAGE_HEADER, [width, height, channels, data.BYTES_PER_ELEMENT].join(" ")).end(bytesOf(data));
}

/** By method and path. */
export function routesFor(folder: ProjectFolder, tabs: Tabs): Record<string, Route> {
  const drafts = new Drafts(folder.path);

  /** The version is taken before the file is read, so a change in between shows up as one more change. */
  const open = async ({ query, response }: Exchange, as: "text" | "image"): Promise<string> => {
    const path = await folder.locate(query("path"), as);
    tabs.watch(path);
    response.setHeader(VERSION_HEADER, await folder.version(path));
    return path;
  };

  /** Writes take turns, so that two tabs cannot both find the disk unchanged. */
  const inTurn = oneAtATime();
  const exportsInTurn = oneAtATime();

  return {
    "GET /api/greeting": async (): Promise<Greeting> => ({
      folder: folder.path,
      drafts: await inTurn(() => drafts.all()),
      tabs: tabs.ids,
    }),
    "GET /api/file": async (exchange) => {
      const bytes = await diskFiles.read(await open(exchange, "text"));
      exchange.response
        .setHeader(VERSION_HEADER, versionOf(bytes))
        .setHeader("content-type", "application/octet-stream")
        .end(bytes);
    },
    "GET /api/list": async (exchange) => diskFiles.list(await open(exchange, "image")),
    "GET /api/image": async (exchange) =>
      sendImage(exchange.response, await diskFiles.readImage(await open(exchange, "image"))),
    "GET /api/svg": async (exchange) => {
      if (!/\.svg$/i.test(exchange.query("path"))) throw new Refusal(403, "Only an SVG is sent as it is.");
      const bytes = await diskFiles.read(await open(exchange, "image"));
      // Not as an image, which could run scripts if it were opened as a page.
      exchange.response.setHeader("content-type", "application/octet-stream").end(bytes);
    },
    "POST /api/starter-parts": () => inTurn(() => copyStarterParts(folder)),
    "POST /api/starter-terrain": () => inTurn(() => copyStarterTerrain(folder)),
    "GET /api/models": async ({ query }) => {
      const taken = new Map<string, Promise<string>>();
      // As in `open`, each version is taken before its file is read.
      const files = noticing(async (path) => {
        folder.namedModels.add(path);
        tabs.watch(path);
        await getOrInsert(taken, path, () => folder.version(path));
      });
      const file = await readModels(files, await folder.locate(query("path"), "any"));
      const versions: Versions = {};
      for (const [path, version] of taken) versions[path] = await version;
      const problems = file.problems.map((problem) => folder.shorten(problem));
      return packModels({ ...file, problems }, versions, (bytes) => Buffer.from(bytes).toString("base64"));
    },
    "POST /api/kit-file": async ({ request, query }) =>
      addFile(folder, query("path"), await readBody(request), (path) => KIT_FILE.test(path)),
    "POST /api/atlas": async ({ request, response }) => {
      const settings = await readJson(request, atlasSchema);
      await sendForm(response, await atlasForm(folder, settings, { watch: (path) => tabs.watch(path), inTurn }));
    },
    "GET /api/atlas-sources": () => atlasSources(folder),
    "POST /api/atlas-file": async ({ request, query }) => {
      const [path, bytes] = [query("path"), await readBody(request)];
      if (isImagePath(path)) await decodeImage(basename(path), bytes);
      await inTurn(() => addFile(folder, path, bytes, isAtlasFile));
    },
    "POST /api/decode": async ({ request, response, query }) =>
      sendImage(response, await decodeImage(query("name"), await readBody(request))),
    "POST /api/image": async ({ request, query }) => {
      const bytes = await readBody(request);
      await decodeImage(query("name"), bytes);
      return inTurn(() => addImage(folder, query("name"), bytes));
    },
    "POST /api/versions": async ({ request }) => {
      // A restarted server learns here what its tabs have read.
      const paths = await readJson(request, z.array(z.string()));
      for (const path of paths) tabs.watch(await folder.locate(path, "any"));
      return folder.versions(paths);
    },
    "POST /api/save": async ({ request }) => {
      const save = await readJson(request, saveSchema);
      const versions = await inTurn(() => folder.save(save));
      for (const { path } of save.write) tabs.watch(await folder.locate(path, "text"));
      return versions;
    },
    "POST /api/export": ({ query }) =>
      exportsInTurn(() => exportProject(folder, query("force") === "true", query("allow"))),
    "POST /api/draft": async ({ request }) => {
      const draft = await readJson(request, draftSchema);
      await inTurn(() => drafts.keep(draft));
    },
    "POST /api/drop-draft": async ({ request }) => {
      const tab = await readJson(request, tabSchema);
      await inTurn(() => drafts.drop(tab));
    },
  };
}
