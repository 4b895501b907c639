import { Box3, Object3D, Vector3 } from "three";
import { describe, expect, it } from "vitest";
import { Layer, LevelChunks } from "../../../src/index.ts";
import { LevelView } from "../../../src/library/three.ts";
import { AWKWARD_TEXT, entityGarden } from "../../support/projects/entity-garden.ts";

function garden() {
  const project = entityGarden();
  const [level] = project.levels;
  const view = new LevelView(project, level);
  view.update();
  const [ground, things] = level.layers;
  const change = (id, values) => things.entities.set({ ...things.entities.get(id), ...values });
  return { project, level, view, ground, things, change };
}

describe("a LevelView", () => {
  it("has each entity as an object with its look, its lights and the values of all its fields", () => {
    const { view } = garden();
    const lamp = view.entities().get("lamp_1");
    expect(view.getObjectByName("lamp_1")).toBe(lamp);
    expect(lamp.userData).toEqual({ id: "lamp_1", type: "lamp", fields: { text: AWKWARD_TEXT, fuel: 2.5 } });
    expect(new Box3().setFromObject(lamp).max.toArray()).toEqual([1.25, 4, 2.75].map((n) => expect.closeTo(n)));
    const [omni] = view.entities().get("light_0").children;
    expect(omni).toMatchObject({ isPointLight: true, intensity: 3 * Math.PI, distance: 3, decay: 1, castShadow: true });
    const [spot] = view.entities().get("light_1").children;
    expect(spot.target.getWorldPosition(new Vector3()).toArray()).toEqual([2, 2, 2].map((n) => expect.closeTo(n)));
    expect(view.entities().get("way out").userData.box).toEqual({ min: [-1, 0, -0.5], max: [1, 2, 0.5] });
  });

  it("follows changes, and leaves alone what the game has done to the other objects", () => {
    const { project, level, view, things, change } = garden();
    const [lamp, patrol, light] = ["lamp_1", "patrol", "light_0"].map((id) => view.entities().get(id));
    const moth = new Object3D();
    lamp.add(moth);
    patrol.position.x = 99;
    change("lamp_1", { at: [3, 1, 0], type: "marker", fields: {} });
    change("light_0", { fields: { kind: "spot" } });
    things.entities.delete("way out");
    level.layers = [...level.layers, new Layer("More")];
    view.update();
    expect([lamp.position.x, lamp.children, patrol.position.x]).toEqual([6, [moth], 99]);
    expect([light.children.map(({ type }) => type), view.getObjectByName("way out")]).toEqual([
      ["SpotLight"],
      undefined,
    ]);

    project.entities = [{ name: "lamp", fields: [{ name: "lit", type: "bool", default: true }] }];
    view.update();
    expect(view.entities().get("lamp-col")).toMatchObject({ children: [], userData: { fields: { lit: true } } });
  });

  it("has only meshes as children while no entity is shown, and none once it is disposed", () => {
    const { view, things } = garden();
    for (const visible of [false, true]) {
      things.visible = visible;
      view.update();
      expect([view.children.every(({ isMesh }) => isMesh), view.entities().size]).toEqual([!visible, visible ? 6 : 0]);
    }
    view.colliders();
    view.dispose();
    expect([view.children, things.entities.listeners.size, things.listeners.size]).toEqual([[], 0, 0]);
  });

  it("gives colliders and areas, and compiles again only the chunks that change", () => {
    const { view, ground } = garden();
    ground.set([100, 0, 30], { family: "grass" });
    const before = view.colliders();
    expect(view.colliders()).toBe(before);
    expect(view.areas()).toMatchObject([
      { family: "water", data: { depth: 2 }, blocksNavigation: true, boxes: [{ min: [4, 0, 0] }] },
    ]);
    ground.set([100, 1, 30], { family: "grass" });
    const [same, taller] = view.colliders();
    expect([same === before[0], Math.max(...taller.positions.filter((_, at) => at % 3 === 1))]).toEqual([true, 2]);
    for (const x of [2, 3]) ground.set([x, 0, 0], undefined);
    expect(view.areas()).toEqual([]);
  });

  it("gives the spawn, the level's fields, and its sun where the environment puts it", () => {
    const { view, level } = garden();
    expect([view.spawn().toArray(), view.fields()]).toEqual([[3, 1, 3], { music: "calm", danger: 1 }]);
    const [sun, fill] = view.add(view.daylight()).getObjectsByProperty("isDirectionalLight", true);
    // Indoors, its light only fills the room from one side.
    expect([sun.visible, fill.color.getHexString(), view.environment().playerHeight]).toEqual([false, "edf0ff", 1.6]);
    level.environment = { sunBearing: 90, sunHeight: 30 };
    view.update();
    expect([sun.visible, ...sun.position.toArray()]).toEqual([true, ...[0.866, 0.5, 0].map((n) => expect.closeTo(n))]);
  });

  it("gives a sky that meets its haze at the horizon, and neither indoors", () => {
    const { view, level } = garden();
    expect(view.atmosphere()).toMatchObject({ background: { isColor: true }, fog: null });
    level.environment = {};
    const { background, fog } = view.atmosphere();
    const { data, width, height } = background.image;
    const hexOfRow = (row) => Buffer.from(data.slice(row * width * 4, row * width * 4 + 3)).toString("hex");
    expect([hexOfRow(height / 2 - 1), hexOfRow(height - 1)]).toEqual([fog.color.getHexString(), "3a9cee"]);
    expect([fog.near, fog.far]).toEqual([40, 720]);
  });
});

it("LevelChunks gives every entity at first, and then only those that change", () => {
  const { project, level, things, change } = garden();
  const chunks = new LevelChunks(project, level);
  const first = new Map(chunks.updateEntities());
  expect([first.size, chunks.spawn(), first.get("lamp_1").surfaces[0].indices.length]).toEqual([6, [3, 1, 3], 36]);
  change("patrol", { at: [1, 1, 1] });
  things.entities.delete("light_0");
  expect([...chunks.updateEntities()]).toMatchObject([
    ["patrol", { translation: [2, 1, 2], fields: { closed: false } }],
    ["light_0", undefined],
  ]);
  expect([...chunks.updateEntities()]).toEqual([]);
});
