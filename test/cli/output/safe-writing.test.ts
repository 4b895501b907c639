import { execFile } from "node:child_process";
import {
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { load } from "../../../src/index.ts";
import { build, diskFiles, saveProject } from "../../../src/node/index.ts";
import { Fingerprints, fingerprint } from "../../../src/node/output/manifest.ts";
import { writeIn } from "../../../src/node/output/safe-write.ts";
import {
  CLI,
  changedBetween,
  contents,
  ISLAND_64,
  rewrite,
  scratch,
  snapshot,
  tilewright,
  withFaults,
  writeHeights,
} from "../../support/disk.ts";
import { serve } from "../../support/editor.ts";
import { mapNaming } from "../../support/tile-maps.ts";
import { watch } from "../../support/watch.ts";

/** A small project, and a folder of someone's own files elsewhere, to which `link` makes links from the project. */
async function cloned(more = {}) {
  const level = { format: 1, name: "land", layers: [{ name: "Ground", cells: [[0, 0, 0, 1, "grass"]] }] };
  const project = scratch({
    "tilewright.json": { format: 1, families: [{ name: "grass" }], levels: ["land.level.json"], ...more },
    "land.level.json": level,
  });
  const home = scratch({ "diary.txt": "mine", ".gitignore": "mine", "other.level.json": level });
  const link = (path, target) => {
    mkdirSync(dirname(join(project, path)), { recursive: true });
    rmSync(join(project, path), { force: true });
    symlinkSync(join(home, target), join(project, path));
  };
  const before = snapshot(home);
  return { project, home, link, expectUnharmed: () => expect(snapshot(home)).toEqual(before) };
}

async function editor(project) {
  const server = await serve(project);
  onTestFinished(server.kill);
  return async (route, body = null) => {
    const answer = await fetch(`${server.url}api/${route}`, { method: "POST", body: JSON.stringify(body) });
    return { status: answer.status, ...(await answer.json()) };
  };
}

describe("a link that came with a project", () => {
  it.each([
    "game/.land.tscn.part",
    "game/..land.tscn.tilewright.part",
    "game/land/chunks/.0_0_grass.res.part",
    "game/.tilewright.1.staging",
    "game/play/.land.tscn.part",
  ])("at %s is not written through by a build", async (path) => {
    const { project, link, expectUnharmed } = await cloned();
    link(path, "diary.txt");
    expect((await build(project, join(project, "game"))).problems).toEqual([]);
    expectUnharmed();
    expect(lstatSync(join(project, "game/land.tscn")).isFile()).toBe(true);
  });

  it("to a file that is not there yet does not create it", async () => {
    const { project, link, expectUnharmed } = await cloned();
    for (const path of [".a.glb.part", "a.glb"]) link(path, "planted.txt");
    await build(project, join(project, "a.glb"));
    expectUnharmed();
  });

  it.each(["game/land", "game/land/chunks", "game/play"])(
    "in place of the folder %s stops a build, even a forced one",
    async (path) => {
      const { project, link, expectUnharmed } = await cloned();
      link(path, ".");
      await expect(build(project, join(project, "game"), { force: true })).rejects.toThrow(
        `${path}: this is a link to `,
      );
      expectUnharmed();
      expect(existsSync(join(project, "game/land.tscn"))).toBe(false);
    },
  );

  it("is not deleted through", async () => {
    const { project, home, link, expectUnharmed } = await cloned();
    await build(project, join(project, "game"));
    link("game/docs", ".");
    writeFileSync(join(project, "game/.land.tscn.tilewright"), `${"0".repeat(40)}  docs/diary.txt\n`, { flag: "a" });
    await expect(build(project, join(project, "game"), { force: true })).rejects.toThrow(realpathSync(home));
    expectUnharmed();
  });

  it("is not written through by init, a save, a draft or the editor's deleting of a level", async () => {
    const { project, link, expectUnharmed } = await cloned();
    const plant = () => {
      for (const name of ["tilewright.json", "land.level.json", ".tilewright.saving"])
        link(`.${name}.part`, "diary.txt");
      link("land.level.json", "other.level.json");
    };
    plant();
    await saveProject((await load(diskFiles, project)).project, project);
    link("new/.tilewright.json.part", "diary.txt");
    expect(tilewright(["init", join(project, "new")]).status).toBe(0);

    plant();
    link(".tilewright", ".");
    const post = await editor(project);
    const save = (write, remove) => post("save", { write, remove, expected: {} });
    expect((await save([{ path: "land.level.json", content: "{}" }], [])).status).toBe(200);
    link("land.level.json", "other.level.json");
    expect((await save([], ["land.level.json"])).status).toBe(200);
    const draft = { tab: crypto.randomUUID(), time: 0, base: {}, files: [] };
    expect((await post("draft", draft)).problems[0].message).toContain("this is a link");
    expectUnharmed();
  });

  it("in place of a folder of textures gets no note of slice numbers, and a list of staged files reaches nothing outside", async () => {
    const texture = { atlas: "a", top: 0 };
    const { project, home, link } = await cloned({
      atlases: [{ name: "a", image: "textures" }],
      families: [{ name: "grass", texture }],
    });
    await writeHeights(join(home, "rock.png"), 2, 2, () => 1);
    writeFileSync(join(home, ".film.part"), "mine");
    const before = snapshot(home);
    link("textures", ".");
    writeFileSync(join(project, ".tilewright.1.staging"), `textures/film\n${home}/film`);
    const { problems } = await build(project, join(project, "a.glb"));
    expect([problems, snapshot(home)]).toMatchObject([
      [{ message: expect.stringContaining("this is a link") }],
      before,
    ]);
    expect(changedBetween(before, snapshot(home))).toEqual([]);
  });

  it("may be the very folder that the user names", async () => {
    const { project, home, link } = await cloned();
    link("game", ".");
    await build(project, join(project, "game"));
    expect(existsSync(join(home, "land.tscn"))).toBe(true);
  });

  it.each([["../elsewhere"], ["game"], [".git/hooks"]])(
    "or an export to %s is refused by the editor until that place is allowed",
    async (to) => {
      const { project, home, link, expectUnharmed } = await cloned({ export: { to } });
      link("game", ".");
      const post = await editor(project);
      const { status, problems } = await post("export");
      expect([status, (await post(`export?allow=${project}`)).status]).toEqual([428, 428]);
      expectUnharmed();
      const place = problems[0].file;
      expect([place, existsSync(join(place, "land.tscn"))]).toEqual([to === "game" ? home : join(project, to), false]);
      expect((await post(`export?allow=${place}`)).written).toContain("land.tscn");
    },
  );
});

describe("the report names a file from outside the project and its Godot project", () => {
  it("that a map names, by its path or through a link", async () => {
    const root = scratch({ "game/project.godot": "" });
    const report = async (named, stored) => {
      const map = await mapNaming(join(root, "game/maps"), named, stored);
      return (await build(map, scratch())).outside;
    };
    expect([await report("own.png"), await report("../art/game.png")]).toEqual([undefined, undefined]);
    symlinkSync(join(root, "private"), join(root, "game/maps/link"));
    for (const named of ["../../private/photo.png", "link/photo.png"])
      expect(await report(named, "../../private/photo.png")).toEqual([join(root, "private/photo.png")]);
    const { stdout, status } = tilewright(["build", "game/maps/map.tmj", "-o", "out", "--strict"], root);
    expect([status, stdout]).toEqual([0, expect.stringContaining(`outside the project: ${root}/private/photo.png`)]);
  });

  it("that a part's scene needs", async () => {
    const root = scratch({ "key.txt": "secret" });
    cpSync("examples/platformer", join(root, "clone"), { recursive: true });
    const resource = '\n[ext_resource type="Resource" path="../../key.txt" id="key"]\n[ext_resource';
    rewrite(join(root, "clone/parts/coin.tscn"), "\n[ext_resource", resource);
    expect((await build(join(root, "clone"), scratch())).outside).toEqual([join(root, "key.txt")]);
  });

  it("that is a kit, unless the command itself names it", async () => {
    const kit = realpathSync("test/fixtures/kits/quarters5.glb");
    const { project } = await cloned({ families: [{ name: "grass", kit }] });
    expect((await build(project, join(project, "a.glb"))).outside).toEqual([kit]);
    expect((await build(ISLAND_64, join(project, "b.glb"), { kit })).outside).toBeUndefined();
    expect((await build("test/fixtures/tiled/icons.tmx", scratch(), { parts: "platformer" })).outside).toBeUndefined();
  });
});

describe("builds into one output", () => {
  it.each(["land.glb", "game"])("such as %s take turns, and leave that of one of them", async (name) => {
    const images = await Promise.all(
      [1, 2, 3, 4].map((high) => writeHeights(join(scratch(), "land.png"), 130, 9, (x) => high + (x % 2))),
    );
    const out = scratch();
    await Promise.all(
      images.map((image) => promisify(execFile)(process.execPath, [CLI, "build", image, "-o", join(out, name)])),
    );
    await Promise.all(images.map((image) => build(image, join(out, name))));
    const differing = [];
    for (const image of images) {
      const clean = scratch();
      await build(image, join(clean, name));
      differing.push(changedBetween(contents(clean), contents(out)).length > 0);
    }
    expect(differing.filter((differs) => !differs)).toHaveLength(1);
  });

  it("say that another is running, if it does not end", async () => {
    const out = scratch();
    mkdirSync(join(out, ".tilewright.lock"));
    // The clock runs fast, and the other build keeps its lock fresh all the while.
    let now = Date.now() - 3_600_000;
    const clock = vi.spyOn(Date, "now").mockImplementation(() => (now += 5000));
    onTestFinished(() => clock.mockRestore());
    await expect(build(ISLAND_64, join(out, "a.glb"))).rejects.toThrow(
      "another build or save is running in this folder",
    );
    expect(readdirSync(out)).toEqual([".tilewright.lock"]);
  });

  it("do not mix when one was suspended for so long that it lost its turn", async () => {
    const out = scratch();
    const [path, staged] = ["a.txt", ".a.txt.part"].map((name) => join(out, name));
    const first = writeIn(out, async (writer) => {
      function* suspended() {
        // The other takes the lock, and has staged its own file of the same name by the time that this one resumes.
        for (const name of readdirSync(out).filter((each) => each !== ".tilewright.lock")) rmSync(join(out, name));
        writeFileSync(staged, "half of the other's");
        yield Buffer.from("mine");
      }
      await writer.replace([{ path, content: suspended() }]);
    });
    await expect(first).rejects.toThrow("another build or save began in this folder while this one was suspended");
    expect([existsSync(path), existsSync(staged)]).toEqual([false, true]);
  });

  it("name a lock that cannot be removed", async () => {
    const out = scratch({ ".tilewright.lock/.DS_Store": "" });
    utimesSync(join(out, ".tilewright.lock"), 1, 1);
    await expect(build(ISLAND_64, out)).rejects.toThrow(".tilewright.lock: this old lock cannot be removed");
  });

  it("need no lock in a read-only folder that is up to date", async () => {
    const { project } = await cloned();
    await build(project, join(project, "game"));
    const faults = withFaults({ FAIL_AT: "write ", FAIL_WITH: "EROFS" });
    expect(tilewright(["build", ".", "-o", "game", "--json"], project, faults).json).toMatchObject({
      written: [],
      problems: [],
    });
  });

  it("do not set off a watch of the folder that they lie in", async () => {
    const { project } = await cloned();
    const report = watch(["build", ".", "-o", "a.glb"], project);
    await report();
    // The new GLB is a change to the folder. After that, only a save is.
    await report();
    await new Promise((resolve) => setTimeout(resolve, 600));
    rewrite(join(project, "land.level.json"), '1,\n          "grass"', '2,\n          "grass"');
    expect((await report()).cells).toBe(2);
  });
});

it("an earlier output of over 2 GiB is read like any other", async () => {
  const out = join(scratch(), "land.glb");
  await build(ISLAND_64, out);
  const wanted = readFileSync(out);
  truncateSync(out, 2 ** 31 + 1);
  const { written } = await build(ISLAND_64, out, { force: true });
  expect([written, readFileSync(out).equals(wanted)]).toEqual([["land.glb"], true]);
});

it("a text file has one fingerprint, wherever its line ends and accents fall among the pieces that it is read in", async () => {
  for (const odd of ["\r\n", "é", "\r\r\n"]) {
    const text = `${"a".repeat(2 ** 20 - 1)}${odd}\r`;
    const path = join(scratch({ "a.tscn": text }), "a.tscn");
    expect(await new Fingerprints().of(path)).toBe(fingerprint(path, text));
  }
});
