import { join } from "node:path";
import { expect, it } from "vitest";
import { LevelChunks, load } from "../../../../src/index.ts";
import { build, diskFiles, saveProject } from "../../../../src/node/index.ts";
import { scratch } from "../../../support/disk.ts";
import { layerFrom, projectOf } from "../../../support/levels.ts";

/** The first surface's colour, and the brightest green of its vertices. */
function lookOf(project) {
  const [chunk] = new LevelChunks(project, project.levels[0]).update();
  const [{ material, colors }] = chunk.meshes[0].surfaces;
  return [...material.color, Math.max(...colors.filter((_, index) => index % 4 === 1)) / 0xffff];
}

it("a GridMap that was written with a built-in shader has its colours and its tint when it is read again", async () => {
  const families = [{ name: "grass", kit: "meadow/grass", joins: [], tint: "#ff8040" }];
  const [project, folder, game] = [projectOf(layerFrom("#"), { families }), scratch(), scratch()];
  await saveProject(project, folder);
  await build(folder, game, { gridmap: true });
  const again = await load(diskFiles, join(game, "test.tscn"));
  expect(lookOf(again.project)).toEqual(lookOf(project).map((value) => expect.closeTo(value, 1.7)));
});
