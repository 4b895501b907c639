import { lazy } from "../../../base/collections.ts";
import type { Mesh } from "../../../geometry/triangle.ts";
import { cellCollider } from "../../kits/colliders.ts";
import type { Kit, Shape } from "../../kits/kit.ts";
import { shapesFromQuarters } from "../../kits/quarters.ts";
import type { Tier } from "../../kits/shape-rules.ts";
import { CLIFF_INSET } from "./cliff-walls.ts";
import { cragsFor } from "./crags.ts";
import { groundMaterial, SAND } from "./materials.ts";
import { blend, type MeadowPalette, shade } from "./palettes.ts";
import { pebbles, tufts, wildflowers } from "./plants/ground-cover.ts";
import type { ProfileCurve } from "./profile.ts";
import { BARE_ROCK, BRINK, FRINGE_TOP } from "./shaders/ground.ts";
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

/** How wide the pale rim of the turf is. One much wider than a third leaves T-junctions along diagonal edges. */
const RIM = 0.34;
/** How far up its cell the underside of the turf is. */
const TURF_BOTTOM = 0.8;

export function grass(palette: MeadowPalette): Kit {
  const { grass, grassLight, grassDark, cliff, cliffDark } = palette;
  const material = groundMaterial(palette);
  const rock = (from: number, to: number): ProfileCurve => [
    [from, CLIFF_INSET, cliff, BARE_ROCK],
    [to, CLIFF_INSET, cliff, BARE_ROCK],
  ];
  /** This replaces the foot of the rock in cells that have nothing beneath them. */
  const undercut: ProfileCurve = [
    [0, 0.3, cliffDark, BARE_ROCK],
    [0.3, CLIFF_INSET, cliff, BARE_ROCK],
  ];
  const underTurf = (from: number): ProfileCurve[] => [
    [
      [from, CLIFF_INSET, cliff, BARE_ROCK + (FRINGE_TOP - BARE_ROCK) * (from / TURF_BOTTOM)],
      [TURF_BOTTOM, CLIFF_INSET, shade(cliff, -0.1), FRINGE_TOP],
    ],
    [
      [TURF_BOTTOM, CLIFF_INSET, shade(grassDark, -0.1), BRINK],
      [0.86, 0.02, blend(grassDark, grass, 0.4), BRINK],
      [0.985, 0.07, shade(grassLight, 0.04), BRINK],
      [1, RIM, grass],
    ],
  ];
  const tiers: Partial<Record<Tier, Slab>> = {
    top: { material, curves: underTurf(0) },
    covered: { material, curves: [rock(0, 1)], top: grass },
    floating: { material, curves: [undercut, ...underTurf(0.3)] },
    hanging: { material, curves: [undercut, rock(0.3, 1)], top: grass },
  };
  const shapes = scattered(slabShapes(tiers), [
    ["tufts", 0.045, () => tufts(material, palette)],
    ["daisies", 0.01, () => wildflowers(material, palette, palette.daisy)],
    ["poppies", 0.006, () => wildflowers(material, palette, palette.poppy)],
  ]);
  return { role: "ground", collision: "solid", shapes, reliefsOf: cragsFor(shapes, material, palette) };
}

export function sand(palette: MeadowPalette): Kit {
  const wet: ProfileCurve = [
    [0, 0, shade(palette.sand, -0.17)],
    [0.66, 0.02, shade(palette.sand, -0.08)],
  ];
  const dune: ProfileCurve = [wet[1], [0.92, 0.09, shade(palette.sand, -0.03)], [1, 0.26, palette.sand]];
  const tiers: Partial<Record<Tier, Slab>> = {
    top: { material: SAND, curves: [wet, dune] },
    covered: { material: SAND, curves: [wet, [wet[1], [1, 0, wet[0][2]]]], top: palette.sand },
  };
  return {
    role: "ground",
    collision: "solid",
    shapes: scattered(slabShapes(tiers), [["pebbles", 0.025, () => pebbles(SAND, palette.stone)]]),
  };
}
