import { existsSync, lstatSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { build } from "../../../src/node/index.ts";
import { changedBetween, snapshot, writeHeights } from "../../support/disk.ts";
import { clonedProject } from "../../support/projects/small-projects.ts";

describe("a link that came with a project", () => {
  it.each([
    "game/.land.tscn.part",
    "game/..land.tscn.tilewright.part",
    "game/land/chunks/.0_0_grass.res.part",
    "game/.tilewright.1.staging",
    "game/play/.land.tscn.part",
  ])("at %s is not written through by a build", async (path) => {
    const { project, link, expectUnharmed } = await clonedProject();
    link(path, "diary.txt");
    expect((await build(project, join(project, "game"))).problems).toEqual([]);
    expectUnharmed();
    expect(lstatSync(join(project, "game/land.tscn")).isFile()).toBe(true);
  });

  it("to a file that is not there yet does not create it", async () => {
    const { project, link, expectUnharmed } = await clonedProject();
    for (const path of [".a.glb.part", "a.glb"]) link(path, "planted.txt");
    await build(project, join(project, "a.glb"));
    expectUnharmed();
  });

  it.each(["game/land", "game/land/chunks", "game/play"])(
    "in place of the folder %s stops a build, even a forced one",
    async (path) => {
      const { project, link, expectUnharmed } = await clonedProject();
      link(path, ".");
      await expect(build(project, join(project, "game"), { force: true })).rejects.toThrow(
        `${path}: this is a link to `,
      );
      expectUnharmed();
      expect(existsSync(join(project, "game/land.tscn"))).toBe(false);
    },
  );

  it("is not deleted through", async () => {
    const { project, home, link, expectUnharmed } = await clonedProject();
    await build(project, join(project, "game"));
    link("game/docs", ".");
    writeFileSync(join(project, "game/.land.tscn.tilewright"), `${"0".repeat(40)}  docs/diary.txt\n`, { flag: "a" });
    await expect(build(project, join(project, "game"), { force: true })).rejects.toThrow(realpathSync(home));
    expectUnharmed();
  });

  it("in place of a folder of textures gets no note of slice numbers, and a list of staged files reaches nothing outside", async () => {
    const texture = { atlas: "a", top: 0 };
    const { project, home, link } = await clonedProject({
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
    const { project, home, link } = await clonedProject();
    link("game", ".");
    await build(project, join(project, "game"));
    expect(existsSync(join(home, "land.tscn"))).toBe(true);
  });
});
