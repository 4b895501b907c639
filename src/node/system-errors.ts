import { readFile } from "node:fs/promises";
import { getSystemErrorMap } from "node:util";
import { errorIn } from "../base/problem.ts";

const isSystemError = (error: unknown): error is Error & { errno: number; code?: string } =>
  error instanceof Error && "errno" in error && "syscall" in error;

export const isAbsent = (error: unknown): boolean =>
  isSystemError(error) && (error.code === "ENOENT" || error.code === "ENOTDIR");

/** Does some work on a file, and turns the system's refusal into a problem: "cannot read it: permission denied". */
export async function attempt<T>(verb: string, path: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!isSystemError(error)) throw error;
    throw errorIn(
      path,
      "file-access",
      `cannot ${verb} it: ${getSystemErrorMap().get(error.errno)?.[1] ?? error.code}.`,
    );
  }
}

/** The result of reading something, or nothing if it is not there. */
export function ifPresent<T>(path: string, read: (path: string) => Promise<T>): Promise<T | undefined> {
  return attempt("read", path, () =>
    read(path).catch((error: unknown) => (isAbsent(error) ? undefined : Promise.reject(error))),
  );
}

export const textIfPresent = (path: string): Promise<string | undefined> =>
  ifPresent(path, (file) => readFile(file, "utf8"));
