import { validateBytes } from "gltf-validator";
import { Matrix4, Ray, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { describe, expect, it } from "vitest";
import { STARTER_FAMILIES } from "../../../src/assets/kits/families.ts";
import { WHITE } from "../../../src/geometry/color.ts";
import { PLAIN } from "../../../src/geometry/material.ts";
import { block } from "../../../src/geometry/primitives.ts";
import { buildGlb, buildGodot, LevelChunks, load, serializeProject } from "../../../src/index.ts";
import { LevelView } from "../../../src/library/three.ts";
import { diskFiles, saveProject } from "../../../src/node/index.ts";
import { scratch } from "../../support/disk.ts";
import { kitOf, square } from "../../support/gridmaps.ts";
import { layerFrom, projectOf, withAssets } from "../../support/levels.ts";

const SCATTER = { turn: 180, scale: 0.3, offset: 0.4 };
const WOOD = [square(7, 7), "....... .TTTTT. .TTTTT. .TTTTT. .TTTTT. .TTTTT."];

function wood(tree = { scatter: SCATTER }, floors = WOOD, more = {}) {
  const families = STARTER_FAMILIES.map((family) => (family.name === "tree" ? { ...family, ...tree } : family));
  return projectOf(layerFrom(floors), { families, ...more });
}

/** Trees of a kit that is not ours: a slab that is off the middle of its cell, and collides as it looks. */
function slabs(scatter = SCATTER, floors = WOOD, more = {}, tree = {}) {
  const mesh = block(PLAIN, WHITE, [0.2, 0, 0.35], [0.7, 0.6, 0.6]);
  const kit = kitOf([{ name: "slab", mesh: () => mesh }], { role: "scenery" });
  return withAssets(wood({ kit: "slab", scatter, ...tree }, floors, more), { kits: { slab: kit } });
}

function viewOf(project) {
  const view = new LevelView(project, project.levels[0]);
  view.update();
  return view;
}

const sceneOf = async (glb) => (await new GLTFLoader().parseAsync(glb.slice().buffer, "")).scene;

/** Each drawn copy of the meshes whose names begin with "tree", as its mesh and its matrix. */
function copiesIn(scene) {
  const copies = [];
  scene.updateMatrixWorld();
  scene.traverse((mesh) => {
    for (let index = 0; mesh.isMesh && mesh.name.startsWith("tree") && index < mesh.count; index++) {
      const matrix = new Matrix4();
      if (mesh.isInstancedMesh) mesh.getMatrixAt(index, matrix);
      copies.push({ mesh, matrix: matrix.premultiply(mesh.matrixWorld) });
    }
  });
  return copies;
}

const pointsIn = (positions) =>
  Array.from({ length: positions.length / 3 }, (_, i) => new Vector3().fromArray(positions, i * 3));
const pointsOf = ({ mesh, matrix }) =>
  pointsIn(mesh.geometry.attributes.position.array).map((at) => at.applyMatrix4(matrix));
const drawnIn = (scene) => copiesIn(scene).flatMap(pointsOf);
const footOf = ({ matrix }) => new Vector3().setFromMatrixPosition(matrix);
const strayFrom = (points, others) => points.filter((point) => !others.some((other) => other.distanceTo(point) < 1e-3));

function expectSamePoints(points, others) {
  expect(points.length).toBeGreaterThan(0);
  expect([...strayFrom(points, others), ...strayFrom(others, points)]).toEqual([]);
}

const godotFiles = (project, options) => buildGodot(project, options).scenes[0].files;

describe.each([[[1, 1, 1]], [[2, 0.5, 3]]])("in cells of %j", (cellSize) => {
  const project = () => slabs(SCATTER, WOOD, { cellSize });

  it("every output draws the same scattered plants", async () => {
    const seen = drawnIn(viewOf(project()));
    for (const options of [{}, { instancing: false }, { optimize: false }])
      expectSamePoints(drawnIn(await sceneOf(buildGlb(project(), options).glb)), seen);
    const [{ meshes }] = new LevelChunks(project(), project().levels[0]).update();
    expectSamePoints(pointsIn(meshes.find(({ family }) => family === "tree").surfaces[0].positions), seen);

    const { content } = godotFiles(project()).find(({ path }) => path.endsWith("0_0_tree/slab.tres"));
    const buffer = JSON.parse(`[${/PackedFloat32Array\((.*)\)/.exec(content)[1]}]`);
    const [{ mesh }] = copiesIn(viewOf(project()));
    const matrices = Array.from({ length: 25 }, (_, i) =>
      new Matrix4().set(...buffer.slice(i * 12, i * 12 + 12), 0, 0, 0, 1),
    );
    expectSamePoints(
      matrices.flatMap((matrix) => pointsOf({ mesh, matrix })),
      seen,
    );
  });

  it("the colliders are where the plants are seen", () => {
    const view = viewOf(project());
    const isOverGround = ({ y }) => y > 1.1 * cellSize[1];
    expectSamePoints(pointsIn(view.colliders()[0].positions).filter(isOverGround), drawnIn(view).filter(isOverGround));
  });
});

it("a GLB is valid, stores each model once for all chunks, and says who cannot read it", async () => {
  const rows = [square(40, 1), "T".repeat(40)];
  const { glb, notes, triangles } = buildGlb(wood(undefined, rows, { chunkSize: 16 }));
  expect((await validateBytes(glb)).issues.messages.filter(({ severity }) => severity <= 1)).toEqual([]);
  const copies = copiesIn(await sceneOf(glb));
  const json = JSON.parse(new TextDecoder().decode(glb.subarray(20, 20 + Buffer.from(glb).readUInt32LE(12))));
  expect(json.meshes.flatMap(({ name }) => (name.startsWith("tree") ? name : [])).sort()).toEqual([
    "tree cherry",
    "tree oak",
    "tree pine",
  ]);
  expect([copies.length, json.extensionsRequired]).toEqual([40, undefined]);
  expect(notes).toEqual([expect.stringContaining("turn instancing off")]);
  const plain = buildGlb(wood(undefined, rows, { chunkSize: 16 }), { instancing: false });
  expect([plain.notes, plain.triangles]).toEqual([undefined, triangles]);
});

it("plants vary within the family's amounts, by the seed and by nothing that lies farther than a cell", () => {
  const copies = copiesIn(viewOf(slabs()));
  const sizes = copies.map(({ matrix }) => matrix.getMaxScaleOnAxis());
  const offsets = copies.flatMap((copy) =>
    [footOf(copy).x, footOf(copy).z].map((place) => Math.abs((place % 1) - 0.5)),
  );
  expect([Math.min(...sizes), Math.max(...sizes), Math.max(...offsets)]).toEqual([
    expect.closeTo(0.74, 1),
    expect.closeTo(1.26, 1),
    expect.closeTo(0.36, 1),
  ]);
  expect(new Set(copies.map(({ matrix }) => String([matrix.elements[0] > 0, matrix.elements[2] > 0]))).size).toBe(4);
  const alone = drawnIn(viewOf(slabs(SCATTER, [square(7, 7), ". . . ...T"])));
  expect(strayFrom(alone, copies.flatMap(pointsOf))).toEqual([]);
  expect(
    strayFrom(drawnIn(viewOf(slabs(SCATTER, WOOD, { seed: 1 }))), copies.flatMap(pointsOf)).length,
  ).toBeGreaterThan(100);
});

it.each([1, 2, 3, 4])("no foot hangs off a ridge, a corner or a pillar, with the seed %i", (seed) => {
  const ground = "#####.# #...... ###.### ###.#.#";
  const project = slabs(SCATTER, [ground, ground.replaceAll("#", "T")], { seed });
  const [layer] = project.levels[0].layers;
  const isOnGround = ({ x, z }) =>
    [-0.19, 0.19].every((by) =>
      [
        [by, 0],
        [0, by],
      ].every(([east, south]) => layer.get([Math.floor(x + east), 0, Math.floor(z + south)])),
    );
  const feet = drawnIn(viewOf(project)).filter(({ y }) => y < 1.01);
  expect(feet.length).toBeGreaterThan(100);
  expect(feet.filter((foot) => !isOnGround(foot))).toEqual([]);
});

it.each([1, 2, 3, 4])("no foot hangs off a diagonal cliff, with the seed %i", (seed) => {
  const ground = Array.from({ length: 9 }, (_, row) => "#".repeat(row + 1)).join(" ");
  const project = slabs(SCATTER, [ground, ground.replaceAll("#", "T")], { seed });
  project.families = project.families.map((family) => ({ ...family, diagonals: family.name === "grass" }));
  const feet = drawnIn(viewOf(project)).filter(({ y, z }) => y < 1.01 && z > 2 && z < 8);
  // The cliff runs through the middles of the steps' edges.
  expect(Math.max(...feet.map(({ x, z }) => x - z))).toBeLessThan(0.5);
});

it("on a slope a tree stands upright in the ground, and a low plant leans with it, in a GLB too", async () => {
  const onSlope = (project) => {
    const [layer] = project.levels[0].layers;
    for (const x of [0, 1, 2]) layer.set([x, 1, 1], { family: "grass", turn: 0, slope: 1 });
    layer.set([1, 2, 1], { family: "tree" });
    return project;
  };
  const [floors, groundAt] = [[square(3, 3), "###"], ({ z }) => 3 - z];
  const [tree] = copiesIn(viewOf(onSlope(wood(undefined, floors))));
  expect(new Vector3(0, 1, 0).transformDirection(tree.matrix).y).toBeCloseTo(1, 6);
  expect(groundAt(footOf(tree)) - footOf(tree).y).toBeCloseTo(0.25, 0);
  expect(footOf(tree).y).toBeLessThan(groundAt(footOf(tree)));

  const project = onSlope(slabs(SCATTER, floors));
  const seen = drawnIn(viewOf(project));
  expect(seen.filter((point) => Math.abs(point.y - groundAt(point)) < 1e-4)).toHaveLength(seen.length / 2);
  expectSamePoints(drawnIn(await sceneOf(buildGlb(project).glb)), seen);
});

it("an instanced fence on a slope is drawn with the shape that the slope gives it", () => {
  const fenced = (more) => {
    const project = wood({ kit: "meadow/fence", ...more }, ["###", "T.#", "..T"]);
    project.levels[0].layers[0].set([1, 1, 0], { family: "grass", slope: 1 });
    project.levels[0].layers[0].set([1, 2, 0], { family: "tree" });
    return drawnIn(viewOf(project));
  };
  expect(strayFrom(fenced({}), fenced({ merge: false }))).toEqual([]);
});

it("a pinned turn holds", () => {
  const project = wood(undefined, [square(3, 3)]);
  project.levels[0].layers[0].set([1, 1, 1], { family: "tree", turn: 1 });
  const [{ matrix }] = copiesIn(viewOf(project));
  expect(new Vector3(0, 0, -1).transformDirection(matrix).x).toBeCloseTo(1, 6);
});

it("a ray picks the cell of the plant that it meets, however far that has moved", () => {
  const view = viewOf(wood({ scatter: { ...SCATTER, scale: 0.75 } }));
  const copies = copiesIn(view);
  expect(new Set(copies.map(({ mesh }) => mesh.isInstancedMesh))).toEqual(new Set([true]));
  const highest = copies
    .flatMap((copy) => pointsOf(copy).map((point) => ({ copy, point })))
    .sort((a, b) => b.point.y - a.point.y)[0];
  const hit = view.pick(new Ray(highest.point.clone().add(new Vector3(0.01, 5, 0.01)), new Vector3(0, -1, 0)));
  expect(hit.cell).toEqual([Math.floor(footOf(highest.copy).x), 1, Math.floor(footOf(highest.copy).z)]);
});

it("an area that fills its cell stays there, and a smaller one follows its plant", () => {
  const boxesOf = (project) => viewOf(project).areas()[0].boxes;
  const grass = { kit: "meadow/tall-grass" };
  expect(boxesOf(wood({ ...grass, scatter: SCATTER }))).toEqual(boxesOf(wood(grass)));
  const project = slabs(SCATTER, [square(3, 3), ". .T"], {}, { collision: "area" });
  const [{ min, max }] = boxesOf(project);
  const along = drawnIn(viewOf(project)).map(({ x }) => x);
  expect([min[0], max[0]]).toEqual([Math.min(...along), Math.max(...along)].map((end) => expect.closeTo(end, 3)));
});

it("with a lightmap, instances are lit by its probes with no warning, and merged plants get a map", () => {
  const sceneText = (tree) => {
    const { scenes, problems } = buildGodot(wood(tree), { lightmap: true });
    expect(problems.filter(({ code }) => code === "not-lightmapped")).toEqual([]);
    return scenes[0].files.at(-1).content;
  };
  expect(sceneText({ scatter: SCATTER })).toMatch(/"MultiMeshInstance3D"[^[]*gi_mode = 2/);
  expect(sceneText({ scatter: SCATTER, merge: true })).toContain('[node name="tree" type="MeshInstance3D"');
});

it("a GridMap and a kit that stands in are not scattered", () => {
  expect(godotFiles(wood(), { gridmap: true })).toEqual(godotFiles(wood({ merge: false }), { gridmap: true }));
  expect(godotFiles(wood(), { kit: "cube" })).toEqual(godotFiles(wood({}), { kit: "cube" }));
});

it("the setting is saved as format 2, and too much of it is refused", async () => {
  const folder = scratch();
  await saveProject(wood(), folder);
  expect(serializeProject((await load(diskFiles, folder)).project)).toEqual(serializeProject(wood()));
  expect(JSON.stringify(serializeProject(wood()))).toContain('\\"format\\": 2');
  expect(() => buildGlb(wood({ scatter: { offset: 2 } }))).toThrow(
    `The scatter's offset of family "tree" is 2. Give from 0 to 0.4.`,
  );
});
