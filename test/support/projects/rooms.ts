import { packFromModels } from "../../../src/assets/packs/pack.ts";
import { withRoomKits } from "../../../src/assets/packs/room-kit.ts";
import { AssetStore } from "../../../src/assets/store.ts";
import { WHITE } from "../../../src/geometry/color.ts";
import { PLAIN } from "../../../src/geometry/material.ts";
import { block, extrude } from "../../../src/geometry/primitives.ts";
import { Layer } from "../../../src/index.ts";
import { giveAssets } from "../../../src/library/project.ts";
import { projectOf } from "../levels.ts";

export const box = (min, max, material = PLAIN) => block(material, WHITE, min, max);

/** The pieces are for a grid of 4 m, and their walls are 0.4 m thick. */
const wall = (length) => box([-length / 2, 0, -0.2], [length / 2, 4, 0.2]);
const floor = (width) => box([-width / 2, -0.2, -width / 2], [width / 2, 0, width / 2]);
const frame = (length) => [
  ...box([-length / 2, 0, -0.2], [-1, 4, 0.2]),
  ...box([1, 0, -0.2], [length / 2, 4, 0.2]),
  ...box([-1, 3, -0.2], [1, 4, 0.2]),
];
const door = box([-1, 0, -0.05], [1, 3, 0.05]);
const south = box([-0.2, 0, 0.2], [0.2, 4, 2]);

/** Each model with its settings. */
export const MODELS = {
  floor: [{ mesh: floor(4) }, { role: "floor" }],
  tile: [{ mesh: floor(2) }, { role: "floor" }],
  plaza: [{ mesh: floor(8) }, { role: "floor" }],
  wall: [{ mesh: wall(4) }, { role: "wall" }],
  half: [{ mesh: wall(2) }, { role: "wall" }],
  long: [{ mesh: wall(8) }, { role: "wall" }],
  shelves: [{ mesh: [...wall(4), ...box([-1, 1, 0.2], [1, 1.2, 0.8])] }, { role: "wall", weight: 0, pivot: [0, 0, 0] }],
  doorway: [
    { mesh: [...frame(4), ...door], parts: [{ name: "door", origin: [-1, 0, 0], from: 36, to: 48 }] },
    { role: "doorway", moving: ["door"] },
  ],
  gate: [{ mesh: frame(8) }, { role: "doorway", weight: 0 }],
  window: [{ mesh: [...frame(4), ...box([-1, 0, -0.2], [1, 1.5, 0.2])] }, { role: "window" }],
  corner: [{ mesh: [...box([-0.2, 0, -0.2], [2, 4, 0.2]), ...south] }, { role: "corner" }],
  junction: [{ mesh: [...wall(4), ...south] }, { role: "junction" }],
  crossing: [{ mesh: [...wall(4), ...south, ...box([-0.2, 0, -2], [0.2, 4, -0.2])] }, { role: "crossing" }],
  post: [{ mesh: box([-0.4, 0, -0.4], [0.4, 4, 0.4]) }, { role: "post" }],
  stairs: [
    {
      mesh: extrude(
        PLAIN,
        WHITE,
        [
          [-4, 0],
          [4, 0],
          [-4, 3],
        ],
        -2,
        2,
      ),
    },
    { role: "stairs" },
  ],
  crate: [{ mesh: box([-0.5, 0, -0.5], [0.5, 2, 0.5]) }, { role: "prop" }],
  table: [{ mesh: box([-1, 0.8, -1], [1, 1, 1]) }, { role: "prop" }],
  banner: [{ mesh: box([-0.5, 1, 0.3], [0.5, 3, 0.4]) }, { role: "prop" }],
  torch: [
    { mesh: box([-0.1, 0, 0], [0.1, 0.6, 0.2]) },
    { role: "prop", light: { color: "#ff8000", energy: 2, range: 1.5 } },
  ],
};

export const BASIC = ["floor", "wall", "doorway", "window", "stairs"];
export const JOINTED = [...BASIC, "half", "corner", "junction", "crossing"];

/** A project with the pack "crypt", which has these models. Each is a name in `MODELS`, or `[name, model, settings]`. */
export function packProject(layers, models = JOINTED, more = {}) {
  const all = models.map((each) => (typeof each === "string" ? [each, ...MODELS[each]] : each));
  const settings = {
    name: "crypt",
    path: "crypt",
    cellSize: [4, 4, 4],
    models: all.map(([name, , own]) => ({ name, role: "prop", ...own })),
  };
  const pack = packFromModels(
    all.map(([name, model]) => ({ name, ...model })),
    settings,
  );
  const packs = new Map([["crypt", pack]]);
  const families = [{ name: "crypt", kit: "crypt", joins: [] }];
  const project = projectOf(layers, { cellSize: [4, 4, 4], families, packs: [settings], ...more });
  return giveAssets(project, new AssetStore({ packs, kits: withRoomKits(new Map(), packs) }));
}

const SIDES = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };

/** Rooms drawn from above, one drawing a storey. Each letter is a room, with walls toward anything else. */
export function roomsFrom(storeys) {
  const layer = new Layer("Rooms");
  for (const [y, storey] of [storeys].flat().entries()) {
    const rows = storey.trim().split(/\s+/);
    for (const [z, row] of rows.entries()) {
      for (const [x, sign] of [...row].entries()) {
        const walled = Object.keys(SIDES).filter((side) => rows[z + SIDES[side][1]]?.[x + SIDES[side][0]] !== sign);
        const room = Object.fromEntries(walled.map((side) => [side, "wall"]));
        if (sign !== ".") layer.set([x, y, z], { family: "crypt", room });
      }
    }
  }
  return layer;
}

/** Changes some of what a room's cell has. */
export function changeRoom(layer, at, change) {
  layer.set(at, { family: "crypt", room: { ...layer.get(at)?.room, ...change } });
  return layer;
}
