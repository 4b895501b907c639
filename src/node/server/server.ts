import { once } from "node:events";
import { existsSync } from "node:fs";
import { readdir, readFile, realpath } from "node:fs/promises";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, dirname, extname, join } from "pathe";
import { errorIn, ProblemError, problem, unlessFaulty } from "../../base/problem.ts";
import { PROJECT_FILE } from "../../formats/project/format.ts";
import { writeIn } from "../output/safe-write.ts";
import { packagePath } from "../package-files.ts";
import { attempt } from "../system-errors.ts";
import { Drafts } from "./drafts.ts";
import { Refusal, refuseStrangers, SECURITY_HEADERS, sendJson } from "./http.ts";
import { ProjectFolder, versionOf } from "./project-folder.ts";
import { type Route, routesFor } from "./routes.ts";
import { Tabs } from "./tabs.ts";

/** Each project has its own, so that an open tab, and the work kept in the browser, find a restarted server. */
const usualPort = (folder: string): number => 20000 + (Number.parseInt(versionOf(folder).slice(0, 8), 16) % 10000);

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".woff2": "font/woff2",
};

export interface EditorServer {
  url: string;
  close(): void;
}

/** Serves the editor for a project, given as its folder or its file, on the loopback address only. */
export async function startEditor(project: string, port?: number): Promise<EditorServer> {
  const path = basename(project) === PROJECT_FILE ? dirname(project) : project;
  if (!existsSync(join(path, PROJECT_FILE))) {
    throw errorIn(
      project,
      "no-project",
      `this is no project, which is a folder with a ${PROJECT_FILE}. Make one with "tilewright init <folder>".`,
    );
  }
  const folder = new ProjectFolder(await realpath(path));
  // This clears up after a server that was killed. A folder that cannot be written can still be looked at.
  await unlessFaulty(writeIn(folder.path, async () => {}));
  // A draft may hold the very file that is missing, and only the editor can put it back.
  if ((await new Drafts(folder.path).all()).length > 0) await unlessFaulty(folder.readProject());
  else await folder.readProject();
  const tabs = new Tabs();
  const routes = new Map(Object.entries({ ...(await pageRoutes()), ...routesFor(folder, tabs) }));
  const server = createServer((request, response) => void answer(routes, folder.path, request, response));
  server.on("upgrade", (request, stream, head) => {
    try {
      tabs.connect(admit(request, folder.path).searchParams.get("tab") ?? "", request, stream, head);
    } catch {
      stream.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n");
    }
  });
  if (port === undefined) await listen(server, usualPort(folder.path)).catch(() => listen(server, 0));
  else await attempt("listen on", `port ${port}`, () => listen(server, port));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close() {
      tabs.close();
      server.close();
      server.closeAllConnections();
    },
  };
}

async function listen(server: Server, port: number): Promise<void> {
  await once(server.listen(port, "127.0.0.1"), "listening");
}

/** One for each file of the built editor, so that no path from a request is ever looked up on the disk. */
async function pageRoutes(): Promise<Record<string, Route>> {
  const root = packagePath("dist/app");
  const files = (await readdir(root, { recursive: true })).filter((file) => extname(file) in TYPES);
  const routeOf = async (file: string): Promise<[string, Route]> => {
    const content = await readFile(join(root, file));
    const route: Route = async ({ response }) => response.setHeader("content-type", TYPES[extname(file)]).end(content);
    return [`GET ${join("/", file === "index.html" ? "" : file)}`, route];
  };
  return Object.fromEntries(await Promise.all(files.map(routeOf)));
}

/** Returns a request's address, or refuses it unless it comes from the editor's own page for this project. */
function admit(request: IncomingMessage, folder: string): URL {
  refuseStrangers(request);
  const url = new URL(`http://127.0.0.1${request.url}`);
  const meant = url.searchParams.get("project") ?? folder;
  if (meant === folder) return url;
  const advice = `Stop it, and run "tilewright edit" for ${meant}.`;
  throw new Refusal(410, `The server at this address now edits ${folder}. ${advice}`);
}

async function answer(
  routes: Map<string, Route>,
  folder: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  response.setHeaders(new Map(Object.entries(SECURITY_HEADERS)));
  try {
    const url = admit(request, folder);
    const route = routes.get(`${request.method} ${url.pathname}`);
    if (!route) throw new Refusal(404, "There is nothing at this address.");
    const result = await route({ request, response, query: (name) => url.searchParams.get(name) ?? "" });
    if (!response.headersSent) sendJson(response, result);
  } catch (error) {
    if (!(error instanceof ProblemError)) console.error(error);
    const problems =
      error instanceof ProblemError ? error.problems : [problem("error", "internal-error", String(error))];
    if (!response.headersSent) sendJson(response, { problems }, error instanceof Refusal ? error.status : 422);
  }
}
