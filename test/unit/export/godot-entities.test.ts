import { expect, it } from "vitest";
import { buildGodot } from "../../../src/index.ts";
import { build, saveProject } from "../../../src/node/index.ts";
import { scratch } from "../../support/disk.ts";
import { layerFrom, projectOf } from "../../support/levels.ts";
import { levelOf, withEntities } from "../../support/projects/linked-levels.ts";

const sceneOf = (project, options) => buildGodot(project, options).scenes[0].files.at(-1).content;
const trigger = (id, width, x = 0) => ({ id, type: "trigger", at: [x, 1, 0], fields: { size: [width, 1, 1] } });

it("a level that uses nothing new gets no new node and no new metadata", () => {
  const names = sceneOf(projectOf(layerFrom("#"))).match(/Entities|(?<=^metadata\/)\w+/gm);
  expect(names).toEqual(["cell_size", "families"]);
});

it("moving one entity changes one line of its scene, and adding one only adds lines", () => {
  const linesOf = (...entities) => sceneOf(projectOf(withEntities(layerFrom("#"), ...entities))).split("\n");
  const before = linesOf(trigger("b", 2), trigger("c", 3));
  const lostIn = (after) => before.filter((line) => !after.includes(line));
  expect(linesOf(trigger("b", 2), trigger("c", 3, 5)).filter((line, i) => line !== before[i])).toHaveLength(1);
  expect(lostIn(linesOf(trigger("a", 4), trigger("b", 2), trigger("c", 3)))).toEqual([]);
});

it("a layer called Entities does not take that name from the entities, when it is a GridMap", () => {
  const layer = Object.assign(withEntities(layerFrom("#"), trigger("a", 1)), { name: "Entities" });
  const nodes = sceneOf(projectOf(layer), { gridmap: true }).match(/name="Entities.*?" type="\w+"/g);
  expect(nodes).toEqual(['name="Entities-2" type="GridMap"', 'name="Entities" type="Node3D"']);
});

it("a level that is built alone still knows its neighbours and where its doors lead", () => {
  const door = { id: "out", type: "door", at: [0, 1, 0], fields: { to: { entity: "a", level: "b/c" } } };
  const levels = [
    levelOf("a", withEntities(layerFrom("#"), door), { place: [0, 0, 0] }),
    levelOf("b/c", withEntities(layerFrom("#"), trigger("a", 1)), { place: [1, 0, 0] }),
  ];
  const alone = sceneOf(projectOf([], { levels }), { level: "a" });
  expect(alone.match(/"scene": .*/g)).toEqual(['"scene": "b_c.tscn",', '"scene": "b_c.tscn",']);
});

it("an entity whose scene is missing stops the build, and the message names the scene", async () => {
  const folder = scratch();
  const layer = withEntities(layerFrom("#"), { id: "a", type: "chest", at: [0, 1, 0] });
  await saveProject(projectOf(layer, { entities: [{ name: "chest", scene: "chest.tscn" }] }), folder);
  await expect(build(folder, scratch())).rejects.toMatchObject({
    problems: [{ severity: "error", code: "missing-file", message: expect.stringContaining("chest.tscn") }],
  });
});
