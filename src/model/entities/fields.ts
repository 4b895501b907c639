import type { PropertyValue } from "../properties.ts";
import type { StandIn } from "../settings/stand-in.ts";

export const FIELD_TYPES = [
  "bool",
  "int",
  "float",
  "text",
  "long-text",
  "enum",
  "color",
  "vector",
  "file",
  "list",
  "entity",
  "points",
  "any",
] as const;
export type FieldType = (typeof FIELD_TYPES)[number];

/** Which values a field, or each item of a list, can have. */
export interface ValueType {
  type: FieldType;
  /** The limits of a number, or of each number of a vector. */
  min?: number;
  max?: number;
  /** How far the editor's control moves a number at a time. */
  step?: number;
  /** The names that an enum can have. A level stores the name. */
  options?: readonly string[];
  /** The number that the game is given for each option. Without these, it is given the name. */
  values?: readonly number[];
  /** How many numbers a vector has. By default, as many as the level has dimensions. */
  size?: 2 | 3 | 4;
  /** Whether a vector's numbers are whole. */
  whole?: boolean;
  /** The endings that a file may have, such as `.ogg`. */
  endings?: readonly string[];
  /** What a list holds. */
  of?: ValueType;
  /**
   * @internal The type of the script's variable, such as `NodePath`, `PackedScene` or `Array[Vector3]`. Godot ignores a
   * value of another type.
   */
  godotType?: string;
  /** @internal The bits of an int that is a set of flags, by their names. */
  flags?: readonly (readonly [name: string, bits: number])[];
  /** @internal Whether a number is an angle in radians, which the editor shows in degrees. */
  inRadians?: boolean;
  /** @internal Whether `godotType` is a class of node or of resource. */
  godotClass?: "node" | "resource";
}

/** Whether a script's variable holds nodes or their paths, which cannot lead into another level. */
export const holdsNodes = (type: ValueType): boolean =>
  type.godotClass === "node" || type.godotType === "NodePath" || (type.of !== undefined && holdsNodes(type.of));

/** One field of an entity type, or of levels. */
export interface FieldDefinition extends ValueType {
  name: string;
  /** It is left out where it is the type's empty value, or where a script works it out as it runs. */
  default?: PropertyValue;
  /** The heading under which the editor shows it. */
  group?: string;
  /** A sentence or two that the editor shows with it. */
  doc?: string;
}

export const BUILT_IN_TYPES = ["marker", "light", "trigger", "path", "sound", "door"] as const;
export type BuiltInType = (typeof BUILT_IN_TYPES)[number];

/** A kind of entity that a project has. With neither a scene nor a base, it is a marker with its own fields. */
export interface EntityType {
  name: string;
  /** A Godot scene, relative to the project's folder or as `res://`. Its root's `@export` variables are fields. */
  scene?: string;
  /** A built-in type that this one is, with more fields. */
  base?: BuiltInType;
  /** Fields that are declared here. One with the name of a scene's or a base's field takes that one's place. */
  fields?: readonly FieldDefinition[];
  /** What the scene does when a side view is played in the editor. */
  standIn?: StandIn;
  /** The colour of its icon and outlines in the editor, as `#rrggbb`. */
  color?: string;
}
