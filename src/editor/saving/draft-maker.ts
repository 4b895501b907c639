import { type Remote, wrap } from "comlink";
import type { Project } from "../../model/project.ts";
import type { Draft } from "../../protocol/messages.ts";
import { LayerSender } from "../core/layer-mirror.ts";
import { type DraftHeading, type DraftWriter, draftOf, projectUpdate } from "./draft-text.ts";
import type { Texts } from "./merge.ts";

/** A project with more hand edits than this has its drafts written in a worker. */
const MOST_EDITS = 50_000;

const isLarge = ({ levels }: Project): boolean =>
  levels.flatMap(({ layers }) => layers).reduce((sum, { edits }) => sum + edits.count, 0) > MOST_EDITS;

interface Connection {
  writer: Remote<DraftWriter>;
  sender: LayerSender;
  /** The saved texts that the worker has. */
  sent: Texts;
  /** Rejects if the worker cannot be loaded, as while the server is away. */
  failure: Promise<never>;
}

/**
 * Makes drafts. That of a small project is made at once, so that it is stored even as the tab closes. That of a large one
 * is made in a worker, so that the end of a stroke costs the same whatever the level's size.
 */
export class DraftMaker {
  private connection: Connection | undefined;

  /** Gives the worker a large project before the first stroke, which would otherwise have to. */
  prepare(project: Project, saved: Texts): void {
    if (isLarge(project)) this.send(project, saved);
  }

  make(project: Project, saved: Texts, heading: DraftHeading): Draft | Promise<Draft | Blob> {
    if (!isLarge(project)) return draftOf(project, saved, heading);
    const { writer, failure } = this.send(project, saved);
    return Promise.race([writer.write(heading), failure]).catch(() => draftOf(project, saved, heading));
  }

  private send(project: Project, saved: Texts): Connection {
    this.connection ??= this.connect();
    const { writer, sender, sent } = this.connection;
    void writer.takeIn(projectUpdate(project, sender, saved, sent));
    return Object.assign(this.connection, { sent: saved });
  }

  private connect(): Connection {
    const worker = new Worker(new URL("./draft-worker.ts", import.meta.url), { type: "module" });
    const sender = new LayerSender();
    const failure = new Promise<never>((_, reject) => worker.addEventListener("error", reject));
    failure.catch(() => {
      worker.terminate();
      sender.updatesOf([]);
      this.connection = undefined;
    });
    return { writer: wrap(worker), sender, sent: new Map(), failure };
  }
}
