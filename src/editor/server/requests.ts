import type { Files, Image } from "../../base/files.ts";
import { ignoringProblems, type Problem, ProblemError, problem } from "../../base/problem.ts";
import {
  HEARTBEAT_MS,
  IMAGE_HEADER,
  type ServerEvent,
  VERSION_HEADER,
  type Versions,
} from "../../protocol/messages.ts";

/** The server refused a request. A `status` of 0 means that it did not answer at all. */
export class ServerError extends ProblemError {
  readonly status: number;

  constructor(status: number, problems: Problem[]) {
    super(problems);
    this.status = status;
  }
}

type Query = Record<string, string>;

let folder: string | undefined;

/** From now on each request names the project, so that another project's server on the same port refuses it. */
export function bindTo(projectFolder: string): void {
  folder = projectFolder;
}

const addressOf = (route: string, query: Query): string =>
  `/api/${route}?${new URLSearchParams({ ...query, ...(folder && { project: folder }) })}`;

export const NO_ANSWER = new ServerError(0, [
  problem(
    "error",
    "server-unavailable",
    `The editor's server is not answering. Resume "tilewright edit" or start it again, and this tab will carry on.`,
  ),
]);

function throwNoAnswer(): never {
  throw NO_ANSWER;
}

/** These only read or write a few files. The other routes may decode images, run Blender or build. */
const QUICK_ROUTES = ["greeting", "file", "list", "versions", "save", "draft", "drop-draft"];
const QUICK_LIMIT_MS = 15_000;
const SLOW_LIMIT_MS = 600_000;
/** The server counts as away once it has said nothing for this long. */
export const PATIENCE_MS = 5 * HEARTBEAT_MS;

async function send(route: string, query: Query, body?: BodyInit): Promise<Response> {
  const signal = AbortSignal.timeout(QUICK_ROUTES.includes(route) ? QUICK_LIMIT_MS : SLOW_LIMIT_MS);
  return fetch(addressOf(route, query), { method: body === undefined ? "GET" : "POST", body, signal }).catch(
    throwNoAnswer,
  );
}

/** Reports each of the server's events, and "silent" when it has ended or hangs. It keeps trying to connect again. */
export function listenToServer(tab: string, onEvent: (event: ServerEvent | "silent") => void): void {
  const socket = new WebSocket(`ws://${location.host}${addressOf("events", { tab })}`);
  let watchdog = setTimeout(() => onEvent("silent"), PATIENCE_MS);
  socket.onmessage = ({ data }: MessageEvent<ServerEvent>) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => onEvent("silent"), PATIENCE_MS);
    onEvent(data);
  };
  socket.onclose = async () => {
    clearTimeout(watchdog);
    onEvent("silent");
    // A browser waits ever longer between WebSockets that fail, so plain requests find out when the server is back.
    do await new Promise((resolve) => setTimeout(resolve, HEARTBEAT_MS / 2));
    while (!(await ignoringProblems(ask<Versions>("versions", []))));
    listenToServer(tab, onEvent);
  };
}

/** The server can also go away halfway through an answer. */
const jsonOf = <T>(response: Response): Promise<T> => response.json().catch(throwNoAnswer);
const bufferOf = (response: Response): Promise<ArrayBuffer> => response.arrayBuffer().catch(throwNoAnswer);

async function accepted(response: Response): Promise<Response> {
  if (response.ok) return response;
  throw new ServerError(response.status, (await jsonOf<{ problems: Problem[] }>(response)).problems);
}

/**
 * Calls a route of the server. A `body` is posted, as it is if it is a file and otherwise as JSON. Without one, it
 * gets.
 */
export async function ask<T = null>(route: string, body?: unknown, query: Query = {}): Promise<T> {
  const payload = body === undefined || body instanceof Blob ? body : JSON.stringify(body);
  return jsonOf(await accepted(await send(route, query, payload)));
}

/** Posts to a route while the page is closing, when no answer can be waited for. */
export function tellOnLeaving(route: string, query: Query): void {
  navigator.sendBeacon(addressOf(route, query));
}

/** Posts JSON, for an answer that is partly bytes. */
export async function askForForm(route: string, body: unknown): Promise<FormData> {
  const response = await accepted(await send(route, {}, JSON.stringify(body)));
  return response.formData().catch(throwNoAnswer);
}

async function imageFrom(response: Response): Promise<Image> {
  const [width, height, channels, depth] = String(response.headers.get(IMAGE_HEADER)).split(" ").map(Number);
  const buffer = await bufferOf(response);
  return { width, height, channels, data: depth === 2 ? new Uint16Array(buffer) : new Uint8Array(buffer) };
}

/** Has the server decode an image, since a canvas would change the values of its pixels. */
export async function decodeImage(file: File): Promise<Image> {
  return imageFrom(await accepted(await send("decode", { name: file.name }, file)));
}

/** The project's files, by paths from its folder. It notes the version of each that it is asked for. */
export class RemoteFiles implements Files {
  readonly versions: Versions = {};

  async read(path: string): Promise<Uint8Array> {
    return new Uint8Array(await bufferOf(await this.get("file", path)));
  }

  async readImage(path: string): Promise<Image> {
    return imageFrom(await this.get("image", path));
  }

  async readSvg(path: string): Promise<Blob> {
    return new Blob([await bufferOf(await this.get("svg", path))], { type: "image/svg+xml" });
  }

  async list(path: string): Promise<string[] | undefined> {
    return (await jsonOf<string[] | null>(await this.get("list", path))) ?? undefined;
  }

  private async get(route: string, path: string): Promise<Response> {
    const response = await send(route, { path });
    const version = response.headers.get(VERSION_HEADER);
    if (version) this.versions[path] = version;
    return accepted(response);
  }
}

/** Returns those of some paths whose files no longer have the versions that are `known`. */
export async function changedSince(known: Versions): Promise<string[]> {
  const now = await ask<Versions>("versions", Object.keys(known));
  return Object.keys(now).filter((path) => now[path] !== known[path]);
}

/**
 * The names in the project's folder, or none if the server is away. A save never replaces a file that was missed here.
 */
export const listProjectFolder = async (isOnline = true): Promise<string[]> =>
  (isOnline && (await ignoringProblems(ask<string[]>("list", undefined, { path: "." })))) || [];
