import { beforeAll, expect, it } from "vitest";
import { STARTER_FAMILIES } from "../../../../src/assets/kits/families.ts";
import { Layer } from "../../../../src/index.ts";
import { build, saveProject } from "../../../../src/node/index.ts";
import { scratch } from "../../../support/disk.ts";
import { askGodot } from "../../../support/godot.ts";
import { projectOf } from "../../../support/levels.ts";
import { describeWith } from "../../../support/needs.ts";
import { withDiagonals } from "../../../support/projects/diagonals.ts";

/** The starter player's running speed, in metres a second. */
const RUNNING = 4.5 * 1.7;

/**
 * A lawn with a cliff two cells high, whose face is the line on which x + z is 32.5. It crosses chunks' borders. From its
 * top, a ridge of cells that touch only at their corners leads to a second plateau.
 */
function course() {
  const layer = new Layer("Ground");
  for (let z = 0; z < 40; z++) {
    for (let x = 0; x < 40; x++) {
      const isHigh = x + z < 32 || x - z === 24 || (x > 35 && z > 11 && z < 18);
      for (let y = 0; y < (isHigh ? 3 : 1); y++) layer.set([x, y, z], { family: x + z > 40 ? "sand" : "grass" });
    }
  }
  return layer;
}

/** A walk between two places, each given by how far along the cliff it is and how far out from its face. */
function walk(y, ...ends) {
  const [from, to] = ends.map(([along, out]) => [along + out * Math.SQRT1_2, y, 32.5 - along + out * Math.SQRT1_2]);
  return [
    { from, to },
    { from: to, to: from },
  ];
}

const ON_TOP = [
  ...[0.02, 0.1, 0.17, 0.26, 0.35, 0.5, 0.71, 1.1].flatMap((inside) => walk(3, [4, -inside], [25, -inside])),
  ...[0, 0.3, 0.55].flatMap((shift) => walk(3, [6 + shift, -4], [24 + shift, -0.1])),
  ...[-0.2, 0, 0.25].map((aside) => ({ from: [26 + aside, 3, 2], to: [37 + aside, 3, 13] })),
];
/** These aim into the cliff, so the capsule slides along it. */
const AT_FOOT = [1, 3, 6].flatMap((depth) => [walk(1, [4, 0.3], [22, -depth])[0], walk(1, [25, 0.3], [7, -depth])[0]]);

describeWith("godot", "diagonal edges in real Godot", (godot) => {
  let game = "";
  beforeAll(async () => {
    const folder = scratch();
    game = scratch();
    await saveProject(projectOf(course(), { chunkSize: 16, families: withDiagonals(STARTER_FAMILIES) }), folder);
    await build(folder, game, { navmesh: true });
  });

  it("a capsule runs along the top and the foot of a cliff, and over a ridge, without slowing", () => {
    const walks = [true, false].flatMap((is_starter) =>
      [...ON_TOP, ...AT_FOOT].map((each) => ({ ...each, speed: RUNNING, is_starter })),
    );
    const results = askGodot(godot, game, "3d/slopes.gd", { scene: "test.tscn", walks }).walks;
    const faults = results.map((result, i) => ({ ...walks[i], ...result }));
    expect(faults.filter(({ left, slowest, sunk }) => left > 0.5 || slowest < 0.85 || sunk > 0.03)).toEqual([]);
  });

  it("finds a straight path along the cliff's foot, nearer than steps would allow", () => {
    const [{ from, to }] = walk(1, [4, 0.45], [25, 0.45]);
    const [path] = askGodot(godot, game, "3d/navigation.gd", {
      scene: "test.tscn",
      trips: [[from, to]],
      isBaked: true,
    }).paths;
    expect(path.at(-1)).toEqual(to.map((value) => expect.closeTo(value, 0)));
    for (const [x, , z] of path) expect((x + z - 32.5) * Math.SQRT1_2).toBeCloseTo(0.45, 1);
  });
});
