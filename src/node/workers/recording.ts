import { isDeepStrictEqual } from "node:util";
import type { Files, Image } from "../../base/files.ts";
import { errorIn } from "../../base/problem.ts";
import { previewImage } from "../image.ts";

type Answer = Uint8Array | Image | string[] | string | undefined;

type Question = "read" | "readImage" | "list" | "fullPath" | "exportBlend";

/**
 * Everything that one load read from the disk, keyed by the `Files` method and the path. It can be sent to another
 * thread.
 */
export type Recording = Map<string, { question: Question; path: string; answer: Answer }>;

/** Wraps files so that each result is also put in a recording. A read that fails is not recorded. */
export function recordingFiles(files: Files, recording: Recording): Files {
  const noted =
    <T extends Answer>(question: Question, ask: (path: string) => Promise<T>) =>
    async (path: string): Promise<T> => {
      const answer = await ask(path);
      recording.set(`${question} ${path}`, { question, path, answer });
      return answer;
    };
  const { read, readImage, list, fullPath, exportBlend } = files;
  return {
    ...files,
    read: noted("read", read),
    readImage: noted("readImage", readImage),
    list: noted("list", list),
    fullPath: fullPath && noted("fullPath", fullPath),
    exportBlend: exportBlend && noted("exportBlend", exportBlend),
  };
}

/**
 * Returns files that answer from a recording instead of the disk, so that a second load cannot differ from the first.
 */
export function replayingFiles(recording: Recording): Files {
  const answer =
    <T extends Answer>(question: Question) =>
    async (path: string): Promise<T> => {
      const found = recording.get(`${question} ${path}`);
      if (!found) throw errorIn(path, "file-access", "it could not be read.");
      return found.answer as T;
    };
  return {
    read: answer("read"),
    readImage: answer("readImage"),
    list: answer("list"),
    fullPath: answer("fullPath"),
    exportBlend: answer("exportBlend"),
    previewImage,
  };
}

/** The files whose contents were read. */
export const filesReadIn = (recording: Recording): string[] =>
  [...recording.values()].flatMap(({ question, path }) => (question === "list" || question === "fullPath" ? [] : path));

/** Whether two recordings differ at any path that matters. */
export function differs(before: Recording, after: Recording, matters: (path: string) => boolean): boolean {
  const keys = new Set([...before, ...after].flatMap(([key, { path }]) => (matters(path) ? key : [])));
  return [...keys].some((key) => !isDeepStrictEqual(before.get(key), after.get(key)));
}
