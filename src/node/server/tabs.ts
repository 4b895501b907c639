import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { type WebSocket, WebSocketServer } from "ws";
import { HEARTBEAT_MS, type ServerEvent } from "../../protocol/messages.ts";
import { Watcher } from "../watch.ts";

/**
 * The connected tabs, which are told whenever a file that any of them has read may have changed. Each has a WebSocket,
 * since a browser opens only six ordinary connections to one server, and saving needs those.
 */
export class Tabs {
  private readonly server = new WebSocketServer({ noServer: true, maxPayload: 1 });
  private readonly sockets = new Map<WebSocket, string>();
  private readonly watcher = new Watcher(() => this.broadcast("changed"));
  private readonly heartbeat = setInterval(() => this.broadcast("alive"), HEARTBEAT_MS).unref();

  get ids(): string[] {
    return [...this.sockets.values()];
  }

  connect(tab: string, request: IncomingMessage, stream: Duplex, head: Buffer): void {
    this.server.handleUpgrade(request, stream, head, (socket) => {
      this.sockets.set(socket, tab);
      socket.on("close", () => this.sockets.delete(socket)).on("error", () => socket.terminate());
      socket.send("alive" satisfies ServerEvent);
    });
  }

  watch(path: string): void {
    this.watcher.watch(path);
  }

  close(): void {
    this.watcher.close();
    clearInterval(this.heartbeat);
    for (const socket of this.sockets.keys()) socket.terminate();
  }

  private broadcast(event: ServerEvent): void {
    for (const socket of this.sockets.keys()) socket.send(event);
  }
}
