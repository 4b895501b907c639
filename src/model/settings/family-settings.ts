/** The settings of a family that say how the game draws it, and what it collides with. */

/** Whether a family casts shadows, in Godot's order. With `only`, nothing but its shadows is drawn. */
export const SHADOWS = ["off", "on", "double-sided", "only"] as const;
export type Shadows = (typeof SHADOWS)[number];

/** How far each cell of a family may differ from its model, either way. What is left out is 0. */
export interface Scatter {
  /** The turn about the vertical, in degrees. With 180 a plant may face any way. */
  turn?: number;
  /** The change in size, as a share of the model's. With 0.2 a plant has from 0.8 to 1.2 times that size. */
  scale?: number;
  /** The distance from the middle of the cell along x and along z, in cells. */
  offset?: number;
}

/** The most that each amount may be. Within these, a plant's middle stays in its cell. */
export const MAX_SCATTER: Required<Scatter> = { turn: 180, scale: 0.75, offset: 0.4 };

export interface FamilyDrawing {
  /**
   * A Godot material that is used in place of all the kit's own. It is a `res://` path, or a path relative to the
   * project's folder.
   */
  material?: string;
  /** Godot materials for single materials of the kit, by the names of those. They come before `material`. */
  materials?: Readonly<Record<string, string>>;
  /**
   * When this is false, each cell is drawn whole, as an instance of its model. By default a family is merged unless it
   * is scattered, or one of its shaders depends on the model's own vertices.
   */
  merge?: boolean;
  /** Turns, scales and moves each cell by chance, as suits plants and rocks. */
  scatter?: Scatter;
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
  const { scatter } = family;
  const byName = Object.entries(materials).sort(([a], [b]) => (a < b ? -1 : 1));
  return {
    material,
    materials: byName.length > 0 ? Object.fromEntries(byName) : undefined,
    merge,
    scatter: scatter && { turn: scatter.turn, scale: scatter.scale, offset: scatter.offset },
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
