/** Random levels that release 0.1 can build too. This file uses only what that release exports, which it is handed. */

import { createHash } from "node:crypto";

const GROUND = ["grass", "sand", "stairs", "ramp"];
const SCENERY = ["path", "tree", "bush", "fence", "fence", "water", "house", "roof"];

const FAMILIES = [
  ...[...GROUND, "bridge"].map((name) => ({ name, joins: GROUND.filter((other) => other !== name) })),
  ...[...new Set(SCENERY)].map((name) => ({ name, joins: name === "fence" ? ["path"] : [] })),
].map((family) => ({ ...family, kit: `meadow/${family.name}` }));

/** Uneven ground over four chunks, with every kit of that release on it, on two layers. */
function firstReleaseProject({ Layer }, seed) {
  let state = seed * 7919 + 1;
  const random = (below) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
  const layers = [new Layer("Ground"), new Layer("Things")];
  for (let z = -4; z < 4; z++) {
    for (let x = -4; x < 4; x++) {
      const top = random(3);
      for (let y = 0; y < top; y++) layers[0].set([x, y, z], { family: GROUND[random(2)] });
      const turn = random(3) === 0 ? random(4) : undefined;
      layers[0].set([x, top, z], { family: [...GROUND, "bridge"][random(5)], turn });
      const [layer, family] = [layers[random(4) === 0 ? 1 : 0], SCENERY[random(SCENERY.length + 1)]];
      for (let y = top + 1 + Number(random(5) === 0); family && y > top; y--) layer.set([x, y, z], { family });
    }
  }
  const cellSize = seed % 2 === 0 ? [1, 1, 1] : [2, 1, 1.5];
  return {
    cellSize,
    chunkSize: 16,
    families: FAMILIES,
    levels: [{ name: "test", file: "test.level.json", seed, layers }],
  };
}

const hash = (...parts) => parts.reduce((sum, part) => sum.update(part), createHash("sha1")).digest("hex");

/** Hashes of all that a game depends on. The look is left out, and so is the shape of a path, which has no collision. */
export function firstReleaseHashes(library, seed) {
  const project = firstReleaseProject(library, seed);
  const { files } = library.buildGodot(project).scenes[0];
  const piecesOf = (ending) => files.filter(({ path }) => path.endsWith(ending)).flatMap(({ content }) => content);
  const scene = piecesOf(".tscn").map((piece) => Buffer.from(piece).toString());
  const cells = library.inspect(project, { cells: true }).levels[0].layers.flatMap((layer) => layer.cells);
  return {
    colliders: hash(...piecesOf("_Collision.res")),
    nodesAndAreas: hash(scene.join("").replace(/^(\[ext_resource|surface_material_override|cast_shadow).*\n/gm, "")),
    cells: hash(JSON.stringify(cells.map((cell) => (cell.family === "path" ? [cell.x, cell.y, cell.z] : cell)))),
  };
}
