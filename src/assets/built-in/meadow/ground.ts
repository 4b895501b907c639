import { lazy } from "../../../base/collections.ts";
import type { Mesh } from "../../../geometry/triangle.ts";
import { boxCollider, cellCollider } from "../../kits/colliders.ts";
import type { Kit, Shape } from "../../kits/kit.ts";
import { shapesFromQuarters } from "../../kits/quarters.ts";
import type { Tier } from "../../kits/shape-rules.ts";
import { MATTE } from "./pieces.ts";
import { FLOWERS, PEBBLES, TUFTS } from "./plants.ts";
import type { ProfileCurve } from "./profile.ts";
import { type Slab, slabQuarters } from "./slab.ts";

/** Makes the shapes of each tier from that tier's slab. */
export function slabShapes(tiers: Partial<Record<Tier, Slab>>, collider: () => Mesh = cellCollider): Shape[] {
  return Object.entries(tiers).flatMap(([tier, slab]) =>
    shapesFromQuarters(tier as Tier, slabQuarters(slab), collider),
  );
}

/**
 * Adds variants of the open-ground shape that have something small on top. Their weights are relative to 1 for bare
 * ground.
 */
function scattered(shapes: Shape[], extras: [name: string, weight: number, extra: () => Mesh][]): Shape[] {
  const bare = shapes.find(({ name }) => name === "top-255") as Shape;
  const variants = extras.map(
    ([name, weight, extra]): Shape => ({
      ...bare,
      name,
      weight,
      spin: true,
      ornament: true,
      mesh: lazy(() => [...bare.mesh(), ...extra()]),
    }),
  );
  return [...shapes, ...variants];
}

const GRASS = "#79bd3f";

const LOWER_ROCK: ProfileCurve = [
  [0, 0.12, "#9c6b45"],
  [0.34, 0.07, "#c8925c"],
  [0.44, 0.125, "#cf9c66"],
];
/** This replaces the lower rock in cells that have nothing beneath them. */
const UNDERCUT_ROCK: ProfileCurve = [[0, 0.3, "#8a5d3e"], ...LOWER_ROCK.slice(1)];
const UPPER_ROCK: ProfileCurve = [
  [0.44, 0.125, "#b07a4c"],
  [0.88, 0.075, "#dcad74"],
  [1, 0.12, "#dfb47c"],
];
const TURF: ProfileCurve[] = [
  [
    [0.44, 0.125, "#c8955e"],
    [0.72, 0.11, "#a06f46"],
  ],
  [
    [0.72, 0.11, "#35702c"],
    [0.77, 0.01, "#449230"],
    [0.95, 0.025, "#a4d957"],
    [1, 0.25, GRASS],
  ],
];

export function grass(): Kit {
  const shapes = slabShapes({
    top: { material: MATTE, curves: [LOWER_ROCK, ...TURF] },
    covered: { material: MATTE, curves: [LOWER_ROCK, UPPER_ROCK], top: GRASS },
    floating: { material: MATTE, curves: [UNDERCUT_ROCK, ...TURF] },
    hanging: { material: MATTE, curves: [UNDERCUT_ROCK, UPPER_ROCK], top: GRASS },
  });
  return {
    role: "ground",
    collision: "solid",
    shapes: scattered(shapes, [
      ["tufts", 0.045, TUFTS],
      ["daisies", 0.01, FLOWERS("#fffdf2", "#ffc933")],
      ["poppies", 0.006, FLOWERS("#ff6f61", "#ffe27a")],
    ]),
  };
}

const SAND = "#f0dca2";

export function sand(): Kit {
  const wet: ProfileCurve = [
    [0, 0, "#c9b27c"],
    [0.66, 0.02, "#e2cb90"],
  ];
  const dune: ProfileCurve = [wet[1], [0.92, 0.09, "#ead398"], [1, 0.26, SAND]];
  const shapes = slabShapes({
    top: { material: MATTE, curves: [wet, dune] },
    covered: { material: MATTE, curves: [wet, [wet[1], [1, 0, "#e6cf94"]]], top: SAND },
  });
  return { role: "ground", collision: "solid", shapes: scattered(shapes, [["pebbles", 0.025, PEBBLES]]) };
}

/** A trodden patch, painted in the cell above the ground that it lies on. */
export function path(): Kit {
  const rim: ProfileCurve = [
    [0, 0.06, "#b99a5e"],
    [0.025, 0.14, "#e3c588"],
  ];
  const shapes = slabShapes({ top: { material: MATTE, curves: [rim] } }, () => boxCollider([0, 0, 0], [1, 0.025, 1]));
  return { role: "scenery", collision: "none", topOnly: true, shapes };
}
