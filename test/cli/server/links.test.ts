import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { load } from "../../../src/index.ts";
import { diskFiles, saveProject } from "../../../src/node/index.ts";
import { tilewright } from "../../support/disk.ts";
import { clonedProject } from "../../support/projects/small-projects.ts";
import { serve } from "../../support/server.ts";

async function editor(project) {
  const server = await serve(project);
  onTestFinished(server.kill);
  return async (route, body = null) => {
    const answer = await fetch(`${server.url}api/${route}`, { method: "POST", body: JSON.stringify(body) });
    return { status: answer.status, ...(await answer.json()) };
  };
}

describe("a link that came with a project", () => {
  it("is not written through by init, a save, a draft or the editor's deleting of a level", async () => {
    const { project, link, expectUnharmed } = await clonedProject();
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

  it.each([["../elsewhere"], ["game"], [".git/hooks"]])(
    "or an export to %s is refused by the editor until that place is allowed",
    async (to) => {
      const { project, home, link, expectUnharmed } = await clonedProject({ export: { to } });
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
