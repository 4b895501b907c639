import { describe, expect, it } from "vitest";
import { buildGlb, buildGodot, defineKit, LevelChunks } from "../../../src/index.ts";
import { saveProject } from "../../../src/node/index.ts";
import { scratch } from "../../support/disk.ts";
import { cellsOf, layerFrom, projectOf } from "../../support/levels.ts";

const PLATE = { positions: [0, 1, 0, 0, 1, 1, 1, 1, 1, 1, 1, 0], indices: [0, 1, 2, 0, 2, 3] };

function projectWith(definition, drawing = "###") {
  const project = projectOf(layerFrom(drawing), { families: [{ name: "grass", kit: "mine", joins: [] }] });
  defineKit(project, "mine", definition);
  return project;
}

describe("a kit made in code", () => {
  it("is autotiled, turned and merged as any other", () => {
    const project = projectWith({
      shapes: [
        { ...PLATE, name: "end", mask: 2 },
        { ...PLATE, name: "middle", mask: 66 },
      ],
    });
    expect(cellsOf(project).map(({ shape, turn }) => `${shape} ${turn}`)).toEqual(["end 1", "middle 1", "end 3"]);
    expect([buildGlb(project).triangles, buildGodot({ ...project }).triangles]).toEqual([2, 2]);
  });

  it("has its colour, flat normals and its own collider", () => {
    const collider = { positions: [0, 0.5, 0, 0, 0.5, 1, 1, 0.5, 1] };
    const project = projectWith({ shapes: [{ ...PLATE, color: "#ff0000", collider }] }, "#");
    const [chunk] = new LevelChunks(project, project.levels[0]).update();
    const [{ colors, normals }] = chunk.meshes[0].surfaces;
    expect([...colors.subarray(0, 4), ...normals.subarray(0, 3)]).toEqual([65535, 0, 0, 65535, 0, 1, 0]);
    expect([...chunk.collider.positions]).toEqual(collider.positions);
  });

  it("replaces one of the same name in a live level, but not in an earlier copy of the project", () => {
    const project = projectWith({ shapes: [PLATE] }, "#");
    const [copy, chunks] = [{ ...project }, new LevelChunks(project, project.levels[0])];
    expect([...chunks.update()]).toHaveLength(1);
    defineKit(project, "mine", { shapes: [{ ...PLATE, indices: [0, 1, 2] }] });
    expect([...chunks.update()][0].meshes[0].surfaces[0].indices).toHaveLength(3);
    expect(buildGlb(copy).triangles).toBe(2);
  });

  it("is not saved as if it could be loaded again", async () => {
    await expect(saveProject(projectWith({ shapes: [PLATE] }), scratch())).rejects.toThrow(/no kit "mine"/);
  });

  it.each([
    [{ mask: 1 }, /shape "0" has the mask 1\./],
    [{ tier: "middle" }, /the tier "middle"/],
    [{ weight: 0 }, /a shape whose weight is above 0/],
    [{ color: "red" }, /the colour "red"/],
    [{ positions: [0, 0] }, /three finite numbers/],
    [{ normals: [0, 1, 0] }, /one finite normal for each position/],
    [{ indices: [0, 1] }, /three corners/],
    [{ indices: [0, 1, 4] }, /the index 4, but its 4 vertices/],
    [{ collider: { positions: [Number.NaN, 0, 0] } }, /has a collider that needs three finite/],
  ])("is refused with %j", (fault, message) => {
    expect(() => projectWith({ shapes: [{ ...PLATE, ...fault }] })).toThrow(message);
  });
});

it("a tint that is no colour is refused", () => {
  const project = projectOf(layerFrom("#"), { families: [{ name: "grass", kit: "cube", joins: [], tint: "red" }] });
  expect(() => buildGlb(project)).toThrow(/tint of family "grass" is "red"/);
});
