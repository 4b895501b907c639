/** What a build works out for 3D levels beside their meshes and colliders. Sizes are in metres. */
export interface BakeSettings {
  /** Bake ambient occlusion into the vertex colours: soft shade in corners, and under and beside things. */
  ao?: boolean;
  /** Write the navigation mesh baked. */
  navmesh?: boolean;
  /** How far paths keep from walls and drops. By default it suits the agent's height and the cell size. */
  agentRadius?: number;
  /** How much headroom paths need. By default it is the height of the level's player. */
  agentHeight?: number;
  /** The highest step that paths take. By default it is a sixth of the agent's height. */
  agentClimb?: number;
  /** Give every mesh a second UV map for a lightmap, and a Godot scene a LightmapGI. */
  lightmap?: boolean;
  /** The side of a lightmap's texel. By default it is an eighth of the height of the player that suits the cells. */
  texelSize?: number;
}

/** The least and the most metres that any of the sizes may be. */
export const BAKE_SIZES = { min: 0.01, max: 100 };

/** Returns a project's bake settings, in the order in which they are saved, with each given option in place of its own. */
export function bakeSettingsOf({ bake = {} }: { bake?: BakeSettings }, options: BakeSettings = {}): BakeSettings {
  const keys = ["ao", "navmesh", "agentRadius", "agentHeight", "agentClimb", "lightmap", "texelSize"] as const;
  const entries = keys.map((key) => [key, options[key] ?? bake[key]]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined && value !== false));
}
