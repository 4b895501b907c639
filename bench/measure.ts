import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const terrain = (name: string): string => resolve("bench/terrains", `${name}.png`);

export const BLOB47 = resolve("test/fixtures/kits/blob47.glb");

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Returns how long some work takes, in milliseconds. */
export function time(work: () => void): number {
  const began = performance.now();
  work();
  return performance.now() - began;
}

export interface Run {
  milliseconds: number;
  stdout: string;
  stderr: string;
}

/** Times a whole process, from its start to its exit. */
export function timeProcess(command: string, args: readonly string[]): Run {
  const began = performance.now();
  const { status, stdout, stderr, error } = spawnSync(command, args, {
    encoding: "utf8",
    timeout: 900_000,
    maxBuffer: 2 ** 28,
  });
  if (status !== 0) throw error ?? new Error(`${command} ${args.join(" ")} failed:\n${stdout}${stderr}`);
  return { milliseconds: performance.now() - began, stdout, stderr };
}

/** The object that a script printed as its last line. */
export const reportOf = <T>({ stdout }: Run): T =>
  JSON.parse(stdout.slice(stdout.lastIndexOf("\n{") + 1).split("\n")[0]);

export async function inScratch<T>(work: (folder: string) => T | Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "tilewright-bench-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** A comparison means nothing unless both sides did the same work. */
export function expectSame(what: string, ours: unknown, theirs: unknown): void {
  if (String(ours) !== String(theirs)) throw new Error(`The two sides differ in ${what}: ${ours} and ${theirs}.`);
}

export const duration = (milliseconds: number): string =>
  milliseconds >= 1000 ? `${(milliseconds / 1000).toFixed(2)} s` : `${Number(milliseconds.toPrecision(3))} ms`;

export const ratio = (value: number): string => Number(value.toPrecision(3)).toLocaleString("en");

export const count = (value: number): string => value.toLocaleString("en");

export function printTable(title: string, rows: readonly (readonly string[])[]): void {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  console.log(`\n${title}`);
  for (const row of rows)
    console.log(`  ${row.map((text, column) => text.padEnd(widths[column])).join("   ")}`.trimEnd());
}
