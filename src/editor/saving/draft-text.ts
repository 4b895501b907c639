/** Writes drafts. That of a large project is written in a worker, from copies of its layers. */

import { writeProject } from "../../formats/project/write.ts";
import type { Level } from "../../model/level.ts";
import type { Project } from "../../model/project.ts";
import type { Draft } from "../../protocol/messages.ts";
import { LayerMirror, type LayerSender, type LayerUpdate } from "../core/layer-mirror.ts";
import type { Texts } from "./merge.ts";

export type DraftHeading = Pick<Draft, "tab" | "time" | "base">;

/** `saved` has the texts that the project's changes were made to. */
export function draftOf(project: Project, saved: Texts, heading: DraftHeading): Draft {
  const files = writeProject(project);
  const before = [...saved]
    .filter(([path, content]) => !files.some((file) => file.path === path && file.content === content))
    .map(([path, content]) => ({ path, content }));
  return { ...heading, files, before };
}

/** What has changed of a project since the worker last heard of it. */
export interface ProjectUpdate {
  /** Its levels have no layers. */
  project: Project;
  layerCounts: number[];
  layers: LayerUpdate[];
  /** Each saved text, or nothing for one that the worker has already. */
  saved: [path: string, text: string | undefined][];
}

/** `sent` has the saved texts of the last update. */
export function projectUpdate(project: Project, sender: LayerSender, saved: Texts, sent: Texts): ProjectUpdate {
  const { levels } = project;
  return {
    project: { ...project, levels: levels.map((level): Level => ({ ...level, layers: [] })) },
    layerCounts: levels.map(({ layers }) => layers.length),
    layers: sender.updatesOf(levels.flatMap(({ layers }) => layers)),
    saved: [...saved].map(([path, text]) => [path, text === sent.get(path) ? undefined : text]),
  };
}

/** The worker's side. */
export class DraftWriter {
  private readonly mirror = new LayerMirror();
  private project: Project | undefined;
  private saved: Texts = new Map();

  takeIn({ project, layerCounts, layers, saved }: ProjectUpdate): void {
    const all = this.mirror.layersAfter(layers);
    const levels = project.levels.map(
      (level, index): Level => ({ ...level, layers: all.splice(0, layerCounts[index]) }),
    );
    this.project = { ...project, levels };
    this.saved = new Map(saved.map(([path, text]) => [path, text ?? (this.saved.get(path) as string)]));
  }

  /** The draft comes as JSON in a Blob, which the other thread can store and send without reading it. */
  write(heading: DraftHeading): Blob {
    return new Blob([JSON.stringify(draftOf(this.project as Project, this.saved, heading))]);
  }
}
