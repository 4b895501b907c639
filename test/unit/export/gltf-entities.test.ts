import { validateBytes } from "gltf-validator";
import { Box3, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { describe, expect, it } from "vitest";
import { buildGlb } from "../../../src/index.ts";
import { layerFrom, projectOf } from "../../support/levels.ts";
import { AWKWARD_TEXT, entityGarden } from "../../support/projects/entity-garden.ts";

async function loaded(project = entityGarden(), options = {}) {
  const gltf = await new GLTFLoader().parseAsync(buildGlb(project, options).glb.slice().buffer, "");
  gltf.scene.updateMatrixWorld();
  const all = [];
  gltf.scene.traverse((object) => all.push(object));
  return {
    json: gltf.parser.json,
    level: gltf.scene.children[0],
    entity: (id) => all.find((each) => each.userData.id === id),
  };
}

const near = (...numbers) => numbers.map((number) => expect.closeTo(number, 4));
const aimOf = (spot) => spot.target.getWorldPosition(new Vector3()).sub(spot.getWorldPosition(new Vector3())).toArray();

describe("a GLB with entities", () => {
  it("has no error or warning for the Khronos validator", async () => {
    const { issues } = await validateBytes(buildGlb(entityGarden(), { colliders: true }).glb);
    expect(issues.messages.filter(({ severity }) => severity <= 1)).toEqual([]);
  });

  it("names each node by its id, and gives it its place, its look and the values that it was given", async () => {
    const { json, entity, level } = await loaded();
    expect(json.nodes.find(({ name }) => name === "lamp_1")).toMatchObject({
      translation: [1, 1, 2.5],
      rotation: near(0, Math.SQRT1_2, 0, Math.SQRT1_2),
    });
    expect(entity("lamp_1").userData).toEqual({
      name: "lamp_1",
      id: "lamp_1",
      type: "lamp",
      fields: { text: AWKWARD_TEXT },
    });
    expect(level.userData.entityTypes.lamp).toEqual({ scene: "lamp.tscn", defaults: { text: "...", fuel: 2.5 } });
    expect(new Box3().setFromObject(entity("lamp-col")).max.toArray()).toEqual([2.5, 4, 0.25]);
    expect(entity("lamp-col").geometry).toBe(entity("lamp_1").geometry);
    expect(["light_0", "light_1"].map((id) => entity(id).name)).toEqual(["light_0", "light_1"]);
  });

  it("has volumes and paths in metres, beside their fields in cells", async () => {
    const { entity } = await loaded();
    expect(entity("way out").userData).toMatchObject({
      fields: { to: { entity: "lamp_1" }, size: [1, 2, 0.5] },
      box: { min: [-1, 0, -0.5], max: [1, 2, 0.5] },
    });
    expect(entity("patrol").userData.points.points.flat()).toEqual([0, 0, 0, 6, 0, 0]);
  });

  it("has lights that are as bright as Godot's at a third of their range, and point the same way", async () => {
    const { entity } = await loaded();
    const omni = entity("light_0");
    expect([omni.isPointLight, omni.color.getHexString(), omni.distance, omni.intensity]).toEqual([
      true,
      "ff0000",
      3,
      3 * Math.PI,
    ]);
    expect([entity("light_1").angle, aimOf(entity("light_1"))]).toEqual([Math.PI / 4, near(0, -1, 0)]);
    const [spot] = entity("lamp_1").children;
    expect([spot.position.toArray(), aimOf(spot)]).toEqual([[0, 3, 0], near(0, -0.8, -0.6)]);
  });

  it("has the spawn, the areas and the level's own settings", async () => {
    const { level } = await loaded();
    expect(level.getObjectByName("Spawn").position.toArray()).toEqual([3, 1, 3]);
    expect(level.getObjectByName("Area_water").userData).toMatchObject({
      family: "water",
      data: { depth: 2 },
      blocksNavigation: true,
      boxes: [{ min: [4, 0, 0], max: [8, expect.any(Number), 2] }],
    });
    expect(level.userData).toMatchObject({
      cellSize: [2, 1, 2],
      fields: { music: "calm", danger: 1 },
      place: [20, 0, -10],
      environment: { sky: false, sea: false, sunEnergy: 0, playerHeight: 1.6 },
    });
  });

  it("leaves out a hidden layer's entities, and keeps the chunks and levels at their indices either way", async () => {
    const names = async (visible) => {
      const project = entityGarden();
      project.levels[0].layers[1].visible = visible;
      project.levels = [project.levels[0], { ...project.levels[0], name: "second", file: "second.json" }];
      return (await loaded(project)).json.nodes.map(({ name }) => name);
    };
    const [hidden, shown] = [await names(false), await names(true)];
    const chunk = ["grass_0_0", "water_0_0", "Chunk_0_0"];
    for (const all of [hidden, shown]) expect(all.slice(0, 8)).toEqual([...chunk, "test", ...chunk, "second"]);
    expect([hidden.includes("patrol"), shown.includes("patrol")]).toEqual([false, true]);
  });
});

it("the GLB of a format 1 project has the spawn and the areas only on request", async () => {
  const names = async (options) =>
    (await loaded(projectOf(layerFrom("#~")), options)).level.children.map(({ name }) => name);
  expect([await names({}), await names({ game: true })]).toEqual([["Chunk_0_0"], ["Chunk_0_0", "Spawn", "Areas"]]);
});
