import { defineConfig, type TestProjectInlineConfiguration } from "vitest/config";

type Settings = TestProjectInlineConfiguration["test"];

/** The tests of one kind, which are those in the folder of that name. */
const project = (name: string, settings: Settings): TestProjectInlineConfiguration => ({
  test: {
    name,
    include: [`test/${name}/**/*.test.ts`],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // What is polled for comes sooner. The limit is only there to end a test that has failed.
    expect: { poll: { timeout: 30_000 } },
    ...settings,
  },
});

/** A worker for each core, which loads the source once for all of its files. Lower groups run first. */
const parallel = (groupOrder: number): Settings => ({
  isolate: false,
  maxWorkers: "100%",
  sequence: { groupOrder },
  // Meshing makes many short-lived arrays, which cost less to collect in a larger young generation.
  execArgv: ["--max-semi-space-size=64"],
});

/** Node would read these certificates at each start of the command, which never uses them. */
const NO_CERTIFICATES = { NODE_EXTRA_CA_CERTS: "" };

export default defineConfig({
  test: {
    globalSetup: "test/support/setup.ts",
    projects: [
      project("unit", parallel(1)),
      project("cli", { ...parallel(1), env: NO_CERTIFICATES }),
      project("engine", { ...parallel(2), env: NO_CERTIFICATES }),
      project("package", { ...parallel(2), globalSetup: "test/package/pack.ts" }),
      // Chromium draws in software, and uses every core for one page.
      project("browser", {
        globalSetup: "test/support/browser-setup.ts",
        env: NO_CERTIFICATES,
        fileParallelism: false,
        sequence: { groupOrder: 3 },
      }),
    ],
  },
});
