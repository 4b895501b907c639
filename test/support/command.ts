import { vi } from "vitest";

let runs = 0;

/**
 * Runs the command in this process, which takes a fraction of the time that starting one does. It answers as
 * `tilewright` in disk.ts does. It changes the working folder meanwhile, so it must not run beside another test.
 */
export async function runCommand(args, cwd = ".") {
  const [argv, home] = [process.argv, process.cwd()];
  const printed = { stdout: "", stderr: "" };
  const print = (stream, text) => {
    printed[stream] += text;
    return true;
  };
  const spies = [
    vi.spyOn(console, "log").mockImplementation((line) => print("stdout", `${line}\n`)),
    vi.spyOn(console, "error").mockImplementation((line) => print("stderr", `${line}\n`)),
    ...["stdout", "stderr"].map((name) =>
      vi.spyOn(process[name], "write").mockImplementation((text) => print(name, text)),
    ),
  ];
  try {
    process.argv = [process.execPath, "tilewright", ...args];
    process.chdir(cwd);
    // The query makes it a new module each time, so that it runs again.
    await import(/* @vite-ignore */ `../../src/cli/main.ts?run=${runs++}`);
    return {
      status: process.exitCode,
      ...printed,
      json: args.includes("--json") ? JSON.parse(printed.stdout) : undefined,
    };
  } finally {
    process.chdir(home);
    Object.assign(process, { argv, exitCode: undefined });
    for (const spy of spies) spy.mockRestore();
  }
}
