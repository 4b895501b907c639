import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { buildGlb, History, Layer, LevelChunks, load, paint } from "../../../src/index.ts";
import { diskFiles } from "../../../src/node/index.ts";
import { layerFrom, projectOf } from "../../support/levels.ts";

function chunksFor(layers) {
  const project = projectOf(layers, { chunkSize: 16 });
  return { project, chunks: new LevelChunks(project, project.levels[0]) };
}

const placesIn = (chunks) => Array.from(chunks.update(), ({ x, z }) => `${x} ${z}`);
const trianglesIn = ({ meshes }) =>
  meshes.flatMap(({ surfaces }) => surfaces).reduce((sum, { indices }) => sum + indices.length / 3, 0);

describe("LevelChunks", () => {
  it("gives a chunk's meshes, its collider and its areas", () => {
    const [chunk, ...others] = chunksFor(layerFrom("##~")).chunks.update();
    expect(others).toEqual([]);
    expect(chunk.meshes.map(({ family }) => family)).toEqual(["grass", "water"]);
    expect(Math.max(...chunk.collider.positions.filter((_, index) => index % 3 === 0))).toBe(2);
    expect(chunk.areas).toEqual([
      { family: "water", blocksNavigation: true, boxes: [{ min: [2, 0, 0], max: [3, expect.any(Number), 1] }] },
    ]);
  });

  it("has the triangles of an export, with plain textures in place of an atlas", async () => {
    const { project } = await load(diskFiles, "examples/island-textured");
    // Shade is fitted to each surface, and plain textures divide a mesh into other surfaces than an atlas does.
    project.bake = { ao: false };
    const all = [...new LevelChunks(project, project.levels[0]).update()];
    expect(all.reduce((sum, chunk) => sum + trianglesIn(chunk), 0)).toBe(buildGlb(project).triangles);
    expect(all[0].meshes[0].surfaces[0].material.textures.color.mimeType).toBe("image/png");
  });

  it("gives only the chunks near a change, and an emptied one once", () => {
    const layer = layerFrom("#".repeat(33));
    const { chunks } = chunksFor(layer);
    expect(placesIn(chunks)).toEqual(["0 0", "1 0", "2 0"]);
    expect(placesIn(chunks)).toEqual([]);
    layer.set([8, 1, 0], { family: "grass" });
    expect(placesIn(chunks)).toEqual(["0 0"]);
    layer.set([32, 0, 0], undefined);
    expect(Array.from(chunks.update(), (chunk) => [chunk.x, trianglesIn(chunk) > 0])).toEqual([
      [1, true],
      [2, false],
    ]);
    layer.set([31, 0, 0], undefined);
    expect(placesIn(chunks)).toEqual(["1 0"]);
  });

  it("leaves the rest for later when a loop ends early", () => {
    const { chunks } = chunksFor(layerFrom("#".repeat(40)));
    const [first] = chunks.update();
    expect([first.x, placesIn(chunks)]).toEqual([0, ["1 0", "2 0"]]);
  });

  it("ends when the loop paints in the chunk that it was given", () => {
    const layer = layerFrom("#");
    const { chunks } = chunksFor(layer);
    let given = 0;
    for (const _ of chunks.update()) if (++given < 5) layer.set([8, given, 8], { family: "grass" });
    expect([given, placesIn(chunks)]).toEqual([1, ["0 0"]]);
  });

  it("notices new families and a hidden layer", () => {
    const layer = layerFrom("#");
    const { project, chunks } = chunksFor(layer);
    placesIn(chunks);
    project.families = [{ name: "grass", kit: "cube", joins: [] }];
    expect(Array.from(chunks.update(), trianglesIn)).toEqual([12]);
    layer.visible = false;
    expect(Array.from(chunks.update(), trianglesIn)).toEqual([0]);
  });

  it("reports a cell that it cannot draw, and refuses a 2D level", () => {
    const { project, chunks } = chunksFor(layerFrom("?", { "?": "lava" }));
    expect([...chunks.update()]).toMatchObject([{ meshes: [], problems: [{ code: "unknown-name", cell: [0, 0, 0] }] }]);
    expect(() => new LevelChunks(project, { ...project.levels[0], view: "top" })).toThrow(/is 2D/);
  });

  it("holds what a fresh one gives after any edits around a bridge, with seed 7", () => {
    const edit = fc.tuple(
      fc.integer({ min: 5, max: 26 }),
      fc.nat(1),
      fc.nat(2),
      fc.constantFrom("bridge", "grass", "stairs", undefined),
    );
    const gather = (chunks, into = {}) => {
      for (const chunk of chunks.update()) {
        const arrays = [chunk.collider ?? [], ...chunk.meshes.map(({ surfaces }) => surfaces)].flat();
        into[`${chunk.x} ${chunk.z}`] =
          arrays.map(({ positions }) => Buffer.from(positions.buffer).toString("base64")).join() || undefined;
      }
      return into;
    };
    const layer = layerFrom(
      Array(3)
        .fill(`${".".repeat(10)}#${"=".repeat(7)}#`)
        .join(" "),
    );
    const { project, chunks } = chunksFor(layer);
    const held = gather(chunks);
    for (const [x, y, z, family] of fc.sample(edit, { seed: 7, numRuns: 25 })) {
      layer.set([x, y, z], family && { family });
      expect(gather(chunks, held)).toEqual(gather(new LevelChunks(project, project.levels[0])));
    }
  });
});

describe("Layer.onChange", () => {
  it("says nothing when a cell stays as it was", () => {
    const [layer, listener] = [layerFrom("#"), vi.fn()];
    layer.onChange(listener);
    layer.set([0, 0, 0], { family: "grass" });
    layer.set([1, 0, 0], undefined);
    expect(listener).not.toHaveBeenCalled();
  });

  it("lets an edit finish when a listener throws, and throws that afterwards", () => {
    const layer = new Layer("Ground");
    layer.onChange(() => {
      throw new Error("from the listener");
    });
    const later = vi.spyOn(globalThis, "queueMicrotask").mockImplementation(() => {});
    paint(
      layer,
      [0, 1].map((x) => [[x, 0, 0], { family: "grass" }]),
    ).apply();
    const [[first]] = later.mock.calls;
    later.mockRestore();
    expect(layer.count).toBe(2);
    expect(first).toThrow("from the listener");
  });

  it("reports each change, undo included, until it is stopped", () => {
    const [layer, history, boxes] = [new Layer("Ground"), new History(), []];
    const stop = layer.onChange((box) => boxes.push([box, layer.count]));
    history.apply(paint(layer, [[[1, 2, 3], { family: "grass" }]]));
    history.undo();
    stop();
    history.redo();
    const box = { min: [1, 2, 3], max: [2, 3, 4] };
    expect(boxes).toEqual([
      [box, 1],
      [box, 0],
    ]);
  });
});
