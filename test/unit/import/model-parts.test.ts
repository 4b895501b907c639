import { expect, it } from "vitest";
import { kitOrStandIn } from "../../../src/assets/kits/from-models/project-kits.ts";
import { scaling } from "../../../src/assets/kits/tile-model.ts";
import { boundsOf } from "../../../src/geometry/triangle.ts";
import { packModels, unpackModels } from "../../../src/protocol/packed-models.ts";
import { gltfOf, readFile, readInFolder } from "../../support/formats/gltf-files.ts";
import { containing, messages } from "../../support/formats/tile-maps.ts";

const withLights = (nodes, lights) =>
  gltfOf(nodes, {
    extensionsUsed: ["KHR_lights_punctual"],
    extensionsRequired: ["KHR_lights_punctual"],
    extensions: { KHR_lights_punctual: { lights } },
  });
const lamp = (light, rest) => ({ extensions: { KHR_lights_punctual: { light } }, ...rest });

it("the objects below a model's top one are its parts, each with those below it", async () => {
  const { models } = await readFile(
    gltfOf([
      { name: "frame", mesh: 0, translation: [10, 0, 0], children: [1, 2, 4] },
      { name: "frame-colonly", mesh: 0 },
      { name: "door", mesh: 0, translation: [1, 2, 0], children: [3] },
      { name: "knob", mesh: 0, translation: [0, 1, 0] },
      { name: "socket" },
    ]),
  );
  const [{ mesh, parts }] = models;
  expect(parts).toEqual([
    { name: "door", origin: [1, 2, 0], from: 2, to: 6 },
    { name: "knob", origin: [1, 3, 0], from: 4, to: 6 },
  ]);
  expect(boundsOf(mesh.slice(2, 6))).toEqual({ min: [0.5, 2, -0.5], max: [1.5, 3, 0.5] });
});

it("each of several top objects that make one model is a part, in glTF and in OBJ", async () => {
  const gltf = await readInFolder(
    gltfOf([
      { name: "box", mesh: 0 },
      { name: "lid", mesh: 0, translation: [0, 1, 0] },
    ]),
  );
  expect(gltf.models[0].parts).toEqual([
    { name: "box", origin: [0, 0, 0], from: 0, to: 2 },
    { name: "lid", origin: [0, 1, 0], from: 2, to: 4 },
  ]);
  const obj = await readInFolder("v 0 0 0\nv 1 0 0\nv 0 1 0\no box\nf 1 2 3\nf 3 2 1\no lid\nf 1 2 3\n", "a.obj");
  expect(obj.models[0].parts).toEqual([
    { name: "box", origin: [0, 0, 0], from: 0, to: 2 },
    { name: "lid", origin: [0, 0, 0], from: 2, to: 3 },
  ]);
});

it("a model's lights are in its own space and in Godot's terms, and reach the editor with its parts", async () => {
  const down = [-Math.SQRT1_2, 0, 0, Math.SQRT1_2];
  const file = await readFile(
    withLights(
      [
        { name: "torch", mesh: 0, translation: [10, 0, 0], children: [1, 2] },
        lamp(0, { translation: [0, 5, 0] }),
        lamp(1, { name: "shade", mesh: 0, rotation: down }),
      ],
      [
        { type: "point", color: [1, 0.5, 0], intensity: 3, range: 8 },
        { type: "spot", spot: { outerConeAngle: Math.PI / 6 } },
      ],
    ),
  );
  const [point, spot] = file.models[0].lights;
  expect(point).toEqual({ position: [0, 5, 0], color: [1, 0.5, 0, 1], energy: 3, range: 8 });
  expect(spot).toMatchObject({ energy: 1, range: 4096, spot: { angle: expect.closeTo(30) } });
  expect(spot.spot.direction).toEqual([0, -1, 0].map((value) => expect.closeTo(value)));
  const [sent] = unpackModels(JSON.parse(JSON.stringify(packModels(file, {}, String)))).models;
  expect([sent.lights.length, sent.lights[0], sent.parts]).toEqual([2, point, file.models[0].parts]);
});

it("a light with no parent belongs to the model that it is close to, and a sun to none of several", async () => {
  const { models, problems } = await readFile(
    withLights(
      [
        { name: "wall", mesh: 0 },
        { name: "candle", mesh: 0, translation: [1, 0, 0] },
        lamp(0, { translation: [1, 0.25, 0] }),
        lamp(0, { name: "Studio", translation: [4, 6, -1] }),
        lamp(1, { name: "Sun" }),
      ],
      [{ type: "point" }, { type: "directional" }],
    ),
  );
  expect(models.map(({ lights }) => lights?.map(({ position }) => position))).toEqual([undefined, [[0, 0.25, 0]]]);
  expect(messages(problems)).toEqual(containing('"Studio" is near no model', '"Sun" lights a whole scene'));
});

it("a light that is as strong as Blender's default export makes it is warned of", async () => {
  const nodes = [{ name: "torch", mesh: 0, children: [1] }, lamp(0, { name: "flame" })];
  const { problems } = await readFile(withLights(nodes, [{ type: "point", intensity: 543.5 }]));
  expect(messages(problems)).toEqual(containing('"flame" has an energy of 544'));
});

it("of several top objects, the one nearest to the file's origin has the pivot", async () => {
  const lid = { name: "lid", mesh: 0, translation: [0, 1, 0] };
  const { models } = await readInFolder(gltfOf([lid, { name: "box", mesh: 0 }]));
  expect(boundsOf(models[0].mesh)).toEqual({ min: [-0.5, 0, -0.5], max: [0.5, 1, 0.5] });
});

it("a tile keeps its light", async () => {
  const file = await readFile(withLights([{ name: "255", mesh: 0, children: [1] }, lamp(0)], [{ type: "point" }]));
  const { kit, problems } = kitOrStandIn(file, { name: "a", path: "a.gltf", shapes: [] });
  expect([problems, kit.shapes[0].lights.length]).toEqual([[], 1]);
});

it("a mesh in its own space reaches the editor with the same materials as the placed one", async () => {
  const [model] = (await readFile(gltfOf([{ name: "a", mesh: 0 }]))).models;
  const own = { mesh: model.mesh, transform: scaling([2, 2, 2], [0, 1, 0]) };
  const packed = packModels({ models: [{ ...model, own }], problems: [] }, {}, String);
  const [sent] = unpackModels(JSON.parse(JSON.stringify(packed))).models;
  expect(sent.own.transform).toEqual(own.transform);
  expect(sent.own.mesh[0].material).toBe(sent.mesh[0].material);
});
