/** The settings of a family that say how the game draws it, and what it collides with. */

/** Whether a family casts shadows, in Godot's order. With `only`, nothing but its shadows is drawn. */
export const SHADOWS = ["off", "on", "double-sided", "only"] as const;
export type Shadows = (typeof SHADOWS)[number];

export interface FamilyDrawing {
  /**
   * A Godot material that is used in place of all the kit's own. It is a `res://` path, or a path relative to the
   * project's folder.
   */
  material?: string;
  /** Godot materials for single materials of the kit, by the names of those. They come before `material`. */
  materials?: Readonly<Record<string, string>>;
  /**
   * When this is false, each cell is drawn whole, as an instance of its model. By default a family is merged unless one
   * of its shaders depends on the model's own vertices.
   */
  merge?: boolean;
  /** When this is false, the family is not drawn in the game. It still collides. */
  visible?: boolean;
  /** By default a family casts shadows unless it is entirely transparent. */
  shadows?: Shadows;
}

/** The properties of a PhysicsMaterial. Those that are left out have Godot's defaults. */
export interface PhysicsValues {
  friction?: number;
  bounce?: number;
  rough?: boolean;
  absorbent?: boolean;
}

export interface FamilyPhysics {
  /** The collision layers that the family is on, from 1 to 32. By default it is on layer 1. */
  collisionLayers?: readonly number[];
  /** The collision layers that the family looks for, which matters most to an area. By default that is layer 1. */
  collisionMask?: readonly number[];
  /** The path of a PhysicsMaterial of the game, written as that of `material` is, or the values for a new one. */
  physicsMaterial?: string | PhysicsValues;
}

export const DEFAULT_LAYERS: readonly number[] = [1];

/** Turns layer numbers into the bits that Godot has for them. */
export const layerBits = (layers: readonly number[]): number =>
  layers.reduce((bits, layer) => bits | (1 << (layer - 1)), 0) >>> 0;

/** Turns Godot's bits into layer numbers, from the lowest up. */
export const layersOf = (bits: number): number[] =>
  Array.from({ length: 32 }, (_, bit) => bit + 1).filter((layer) => (bits >>> (layer - 1)) & 1);

/** Picks these settings out of a family, in the order in which they are saved. */
export function gameSettingsOf(family: FamilyDrawing & FamilyPhysics): FamilyDrawing & FamilyPhysics {
  const { material, materials = {}, merge, visible, shadows, collisionLayers, collisionMask, physicsMaterial } = family;
  const byName = Object.entries(materials).sort(([a], [b]) => (a < b ? -1 : 1));
  return {
    material,
    materials: byName.length > 0 ? Object.fromEntries(byName) : undefined,
    merge,
    visible: visible === false ? false : undefined,
    shadows,
    collisionLayers,
    collisionMask,
    physicsMaterial: typeof physicsMaterial === "object" ? valuesInOrder(physicsMaterial) : physicsMaterial,
  };
}

function valuesInOrder({ friction, bounce, rough, absorbent }: PhysicsValues): PhysicsValues {
  return { friction, bounce, rough: rough || undefined, absorbent: absorbent || undefined };
}
