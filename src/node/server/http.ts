import type { IncomingMessage, ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import type * as z from "zod";
import { ProblemError, problem } from "../../base/problem.ts";

/** A problem with a request, rather than with the project. */
export class Refusal extends ProblemError {
  readonly status: number;

  constructor(status: number, message: string, file?: string) {
    super([{ ...problem("error", "request-refused", message), file }]);
    this.status = status;
  }
}

const MAX_BODY = 2 ** 29;

export function readBody(request: IncomingMessage): Promise<Buffer> {
  if (!(Number(request.headers["content-length"]) <= MAX_BODY)) {
    throw new Refusal(413, `A request must give its length, which is at most ${MAX_BODY} bytes.`);
  }
  return buffer(request);
}

export async function readJson<T>(request: IncomingMessage, schema: z.ZodType<T>): Promise<T> {
  const text = (await readBody(request)).toString();
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    throw new Refusal(400, "The request is not one that the editor sends.");
  }
}

export function sendJson(response: ServerResponse, value: unknown, status = 200): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value ?? null));
}

export async function sendForm(response: ServerResponse, form: FormData): Promise<void> {
  const encoded = new Response(form);
  const body = new Uint8Array(await encoded.arrayBuffer());
  response.setHeader("content-type", String(encoded.headers.get("content-type"))).end(body);
}

/** Another site must reach nothing here: neither directly, nor through a name of its own that points at this machine. */
export function refuseStrangers({ headers, socket, url = "" }: IncomingMessage): void {
  const hosts = ["127.0.0.1", "localhost"].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
  if (!hosts.includes(headers.host ?? ""))
    throw new Refusal(403, "The editor answers only to 127.0.0.1 and localhost.");
  const foreignOrigin = headers.origin !== undefined && headers.origin !== `http://${headers.host}`;
  // A link from elsewhere may open the page, but nothing else.
  const foreignSite = url !== "/" && ["cross-site", "same-site"].includes(String(headers["sec-fetch-site"]));
  if (foreignOrigin || foreignSite) throw new Refusal(403, "The editor answers only its own page.");
}

export const SECURITY_HEADERS = {
  "content-security-policy":
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:; frame-ancestors 'none'; base-uri 'none'",
  "x-content-type-options": "nosniff",
  "cross-origin-resource-policy": "same-origin",
  "cache-control": "no-store",
};
