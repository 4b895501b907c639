import { problemsOf } from "../../base/problem.ts";
import { PROJECT_FILE } from "../../formats/project/format.ts";
import { readStoredProject } from "../../formats/project/read.ts";
import type { Project } from "../../model/project.ts";
import { ABSENT, type Versions } from "../../protocol/messages.ts";
import { NO_ANSWER, RemoteFiles } from "../server/requests.ts";
import { type Texts, textsOf } from "./merge.ts";

/** The project's files as they were when last read or written. */
export interface DiskState {
  versions: Versions;
  /** A file is rewritten only when its text here changes, so the others keep their comments. */
  texts: Texts;
  /** The files that are missing or broken. Each keeps the text that it had before it was damaged. */
  damaged: readonly DamagedFile[];
}

/** One of the project's files that is missing, or that cannot be read for the reason given. */
export interface DamagedFile {
  path: string;
  isMissing: boolean;
  reason: string;
}

export interface DiskProject extends DiskState {
  project: Project;
}

/**
 * Reads the saved project. For a file that is missing or broken it takes the `known` text, so that the rest can be
 * read.
 */
export async function readFromDisk(known: Texts): Promise<DiskProject> {
  const damaged: DamagedFile[] = [];
  const isDamaged = (path: string): boolean => damaged.some((file) => file.path === path);
  const remote = new RemoteFiles();
  let lastRead = PROJECT_FILE;
  let firstError: unknown;
  const read = async (path: string): Promise<Uint8Array> => {
    lastRead = path;
    return isDamaged(path) ? new TextEncoder().encode(known.get(path)) : remote.read(path);
  };
  for (;;) {
    try {
      const project = await readStoredProject({ read }, PROJECT_FILE);
      const texts = textsOf(project);
      const versions = Object.fromEntries([...texts.keys()].map((path) => [path, remote.versions[path]]));
      return { project, texts, versions, damaged };
    } catch (error) {
      const [{ file = "", message }] = problemsOf(error);
      firstError ??= error;
      // If a level cannot be read even as it was known, it is the project's file that has changed for the worse.
      const path = [known.has(file) ? file : lastRead, PROJECT_FILE].find(
        (each) => known.get(each) && !isDamaged(each),
      );
      if (error === NO_ANSWER) throw error;
      if (path === undefined || !(path in remote.versions)) throw firstError;
      damaged.push({ path, isMissing: remote.versions[path] === ABSENT, reason: message });
    }
  }
}
