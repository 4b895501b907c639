import type { IncomingMessage } from "node:http";
import type { Context } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type * as z from "zod";
import { ProblemError, problem } from "../../base/problem.ts";

/** A problem with a request, rather than with the project. */
export class Refusal extends ProblemError {
  readonly status: ContentfulStatusCode;

  constructor(status: ContentfulStatusCode, message: string, file?: string) {
    super([{ ...problem("error", "request-refused", message), file }]);
    this.status = status;
  }
}

export async function readJson<T>({ req }: Context, schema: z.ZodType<T>): Promise<T> {
  const result = schema.safeParse(await req.json().catch(() => undefined));
  if (!result.success) throw new Refusal(400, "The request is not one that the editor sends.");
  return result.data;
}

export const readBytes = async ({ req }: Context): Promise<Uint8Array> => new Uint8Array(await req.arrayBuffer());

export const queryOf = ({ req }: Context, name: string): string => req.query(name) ?? "";

/** Bytes are sent with a generic content type, since an SVG that is opened as a page could run scripts. */
export const sendBytes = (context: Context, bytes: Uint8Array): Response =>
  context.body(bytes as Uint8Array<ArrayBuffer>, 200, { "content-type": "application/octet-stream" });

/** Refuses requests from other sites, whether they come directly or through a host name that points at this machine. */
function refuseOtherSites({ headers, socket, url = "" }: IncomingMessage): void {
  const hosts = ["127.0.0.1", "localhost"].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
  if (!hosts.includes(headers.host ?? ""))
    throw new Refusal(403, "The editor answers only to 127.0.0.1 and localhost.");
  const foreignOrigin = headers.origin !== undefined && headers.origin !== `http://${headers.host}`;
  // A link from elsewhere may open the page, but nothing else.
  const foreignSite = url !== "/" && ["cross-site", "same-site"].includes(String(headers["sec-fetch-site"]));
  if (foreignOrigin || foreignSite) throw new Refusal(403, "The editor answers only its own page.");
}

/** Returns a request's address, or refuses it unless it comes from the editor's own page for this project. */
export function checkRequest(request: IncomingMessage, folder: string): URL {
  refuseOtherSites(request);
  const url = new URL(`http://127.0.0.1${request.url}`);
  const meant = url.searchParams.get("project") ?? folder;
  if (meant === folder) return url;
  const advice = `Stop it, and run "tilewright edit" for ${meant}.`;
  throw new Refusal(410, `The server at this address now edits ${folder}. ${advice}`);
}

export const SECURITY_HEADERS = {
  "content-security-policy":
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:; frame-ancestors 'none'; base-uri 'none'",
  "x-content-type-options": "nosniff",
  "cross-origin-resource-policy": "same-origin",
  "cache-control": "no-store",
};
