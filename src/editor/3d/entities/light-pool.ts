import { Group, PointLight, SpotLight, type Vector3 } from "three";
import { shineAs } from "../../../render/three/lights.ts";
import { Buckets } from "./buckets.ts";
import type { ShownLight } from "./shown-entity.ts";

/**
 * How many lights of each sort shine at once. Every material is compiled again when that number changes, so it goes up
 * only in these steps, and never down while a level is open. A level pays nothing for a sort that it does not have.
 */
const STEPS = {
  omni: { plain: [4, 24], shadowed: [1, 3] },
  spot: { plain: [2, 8], shadowed: [1, 2] },
};

type Sort = keyof typeof STEPS;
type PooledLight = PointLight | SpotLight;

const sortOf = ({ spot }: ShownLight): Sort => (spot ? "spot" : "omni");

function makeLight(sort: Sort, castShadow: boolean): PooledLight {
  const light = Object.assign(sort === "spot" ? new SpotLight() : new PointLight(), { castShadow });
  // A shadow map must be drawn once before any material can read it, even for a light that is off.
  Object.assign(light.shadow, { needsUpdate: true, normalBias: 0.03, bias: -0.002, radius: 2 });
  light.shadow.camera.near = 0.05;
  return light;
}

/** Lights the level with those of its entities' lights that are nearest to the middle of the view. */
export class LightPool extends Group {
  private readonly all = { omni: new Buckets<ShownLight>(), spot: new Buckets<ShownLight>() };
  private readonly pools: Record<Sort, Record<"plain" | "shadowed", PooledLight[]>> = {
    omni: { plain: [], shadowed: [] },
    spot: { plain: [], shadowed: [] },
  };

  replace(before: readonly ShownLight[] = [], after: readonly ShownLight[] = []): void {
    for (const light of before) this.all[sortOf(light)].delete(light);
    for (const light of after) this.all[sortOf(light)].add(light);
  }

  /** The `first` lights shine wherever they are. Those that find no room among the shadowed ones shine without shadows. */
  shineAround(point: Vector3, first: readonly ShownLight[]): void {
    for (const sort of ["omni", "spot"] as const) {
      const [mostPlain, mostShadowed] = [STEPS[sort].plain[1], STEPS[sort].shadowed[1]];
      const near = this.all[sort].nearest(point, mostPlain + mostShadowed);
      const wanted = [...new Set([...first.filter((light) => sortOf(light) === sort), ...near])];
      const shadowed = wanted.filter(({ shadows }) => shadows).slice(0, mostShadowed);
      this.fill(sort, "shadowed", shadowed);
      this.fill(sort, "plain", wanted.filter((light) => !shadowed.includes(light)).slice(0, mostPlain));
    }
  }

  /** Lets the next level start with no lights. */
  empty(): void {
    for (const pools of Object.values(this.pools))
      for (const light of [...pools.plain.splice(0), ...pools.shadowed.splice(0)]) light.removeFromParent().dispose();
  }

  private fill(sort: Sort, kind: "plain" | "shadowed", wanted: readonly ShownLight[]): void {
    const pool = this.pools[sort][kind];
    const size = [0, ...STEPS[sort][kind]].find((step) => step >= wanted.length) as number;
    while (pool.length < size) this.add(pool[pool.push(makeLight(sort, kind === "shadowed")) - 1]);
    for (const [index, light] of pool.entries()) {
      light.shadow.autoUpdate = index < wanted.length;
      if (index < wanted.length) shineAs(light, wanted[index]);
      else light.intensity = 0;
    }
  }
}
