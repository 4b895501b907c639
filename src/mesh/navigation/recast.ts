import type * as RecastModule from "recast-navigation";
import { errorOf } from "../../base/problem.ts";

/** @internal The package's declarations do not compile under Node's module resolution, so ours must not name them. */
export type Recast = typeof RecastModule;

let loading: Promise<void> | undefined;
let loaded: Recast | undefined;

/**
 * Loads the WebAssembly that bakes navigation meshes. `buildGodot` and `buildGlb` cannot wait for it, so call this once
 * before giving them the option `navmesh`. `load` calls it for a project whose own settings ask for that bake.
 *
 * ```ts
 * await prepareNavmesh();
 * const { scenes } = buildGodot(project, { navmesh: true });
 * ```
 */
export function prepareNavmesh(): Promise<void> {
  loading ??= import("recast-navigation").then(async (recast) => {
    await recast.init();
    loaded = recast;
  });
  return loading;
}

/** @internal */
export function loadedRecast(): Recast {
  if (loaded) return loaded;
  throw errorOf("not-loaded", "A navigation mesh cannot be baked yet. First call `await prepareNavmesh()`.");
}
