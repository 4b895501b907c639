import type { BuiltInType, ValueType } from "../../model/entities/fields.ts";
import type { LevelEntity } from "./level-entities.ts";

/** The classes of each built-in type's node, without their `2D` or `3D`. */
const BUILT_IN_CLASSES: Record<BuiltInType, string[]> = {
  marker: ["Marker"],
  light: ["OmniLight", "SpotLight", "PointLight", "Light", "VisualInstance"],
  trigger: ["Area", "CollisionObject"],
  door: ["Area", "CollisionObject"],
  path: ["Path"],
  sound: ["AudioStreamPlayer"],
};

/** Every class that an entity's node may be in Godot, if that is known. */
function classesOf({ definition, part }: LevelEntity): readonly string[] | undefined {
  if (definition?.scene !== undefined) return definition.gameScene?.classes;
  if (!definition || part) return undefined;
  const suffix = definition.levelKind.toUpperCase();
  const own = [...BUILT_IN_CLASSES[definition.base], "Node"].map((name) => name + suffix);
  return [...own, ...(suffix === "2D" ? ["CanvasItem"] : []), "Node"];
}

/**
 * Names the class that a script's variable asks for, if an entity's node is known not to be one. Godot would leave the
 * variable null, and say nothing.
 */
export function unmetClass(type: ValueType, target: LevelEntity): string | undefined {
  const { godotType, godotClass } = type.of ?? type;
  const isMet = godotClass !== "node" || godotType === undefined || (classesOf(target)?.includes(godotType) ?? true);
  return isMet ? undefined : godotType;
}
