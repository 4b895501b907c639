import { once } from "node:events";
import { existsSync } from "node:fs";
import { readdir, readFile, realpath } from "node:fs/promises";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener, type HttpBindings } from "@hono/node-server";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { getMimeType } from "hono/utils/mime";
import { basename, dirname, join } from "pathe";
import { errorIn, ignoringProblems, ProblemError, problem } from "../../base/problem.ts";
import { PROJECT_FILE } from "../../formats/project/format.ts";
import { writeIn } from "../output/safe-write.ts";
import { packagePath } from "../package-files.ts";
import { attempt } from "../system-errors.ts";
import { DraftStore } from "./drafts.ts";
import { checkRequest, Refusal, SECURITY_HEADERS } from "./http.ts";
import { ProjectFolder, versionOf } from "./project-folder.ts";
import { routesFor } from "./routes.ts";
import { Tabs } from "./tabs.ts";

/**
 * Each project has a port of its own, from a hash of its path. An open tab, and the work that is kept in the browser, then
 * find a restarted server.
 */
const usualPort = (folder: string): number => 20000 + (Number.parseInt(versionOf(folder).slice(0, 8), 16) % 10000);

const MAX_BODY = 2 ** 29;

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
  // Taking the lock clears up after a server that was killed. If that fails, a read-only folder can still be viewed.
  await ignoringProblems(writeIn(folder.path, async () => {}));
  // A draft may hold the very file that is missing, and only the editor can put it back.
  if ((await new DraftStore(folder.path).all()).length > 0) await ignoringProblems(folder.readProject());
  else await folder.readProject();
  const tabs = new Tabs();
  const listener = getRequestListener((await appFor(folder, tabs)).fetch, {
    overrideGlobalObjects: false,
    // An address that the adapter refuses, such as one with an encoded "..", never reaches the routes.
    errorHandler: () => new Response(null, { status: 404, headers: SECURITY_HEADERS }),
  });
  const server = createServer(listener);
  server.on("upgrade", (request, stream, head) => {
    try {
      tabs.connect(checkRequest(request, folder.path).searchParams.get("tab") ?? "", request, stream, head);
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

async function appFor(folder: ProjectFolder, tabs: Tabs): Promise<Hono<{ Bindings: HttpBindings }>> {
  const app = new Hono<{ Bindings: HttpBindings }>();
  const refuse = (status: 404 | 413, message: string) => (): never => {
    throw new Refusal(status, message);
  };
  app.use((context, next) => {
    for (const [name, value] of Object.entries(SECURITY_HEADERS)) context.header(name, value);
    checkRequest(context.env.incoming, folder.path);
    return next();
  });
  app.use(bodyLimit({ maxSize: MAX_BODY, onError: refuse(413, `A request can be at most ${MAX_BODY} bytes long.`) }));
  app.route("/api", routesFor(folder, tabs));
  // Each file of the built editor has a route of its own, so that no path from a request is ever looked up on the disk.
  const root = packagePath("dist/app");
  for (const file of await readdir(root, { recursive: true })) {
    const type = getMimeType(file);
    if (!type) continue;
    const content = await readFile(join(root, file));
    app.get(join("/", file === "index.html" ? "" : file), (context) =>
      context.body(content, 200, { "content-type": type }),
    );
  }
  app.notFound(refuse(404, "There is nothing at this address."));
  app.onError((error, context) => {
    if (!(error instanceof ProblemError)) console.error(error);
    const problems =
      error instanceof ProblemError ? error.problems : [problem("error", "internal-error", String(error))];
    return context.json({ problems }, error instanceof Refusal ? error.status : 422);
  });
  return app;
}
