import type { ProjectWithAssets } from "../../assets/store.ts";
import { getOrInsert } from "../../base/collections.ts";
import type { FieldDefinition } from "../../model/entities/fields.ts";
import type { Properties } from "../../model/properties.ts";
import { type EntityDefinition, entityDefinitions, partDefinition } from "../../resolve/entities/definitions.ts";

/** The fields whose files Godot takes as resources. It is given any other file as a path. */
function resourceFields({ fields, base, scene }: EntityDefinition): FieldDefinition[] {
  const isSound = (name: string): boolean => scene === undefined && base === "sound" && name === "file";
  return fields.filter((field) => (field.of ?? field).godotClass === "resource" || isSound(field.name));
}

/** Lists the files that the fields of a project's entities and parts name, and that Godot takes as resources. */
export function resourcesInFields({ project, assets }: ProjectWithAssets): Set<string> {
  const paths = new Set<string>();
  const fieldsOf = new Map<EntityDefinition, FieldDefinition[]>();
  const add = (definition: EntityDefinition | undefined, given: Properties | undefined): void => {
    for (const field of definition ? getOrInsert(fieldsOf, definition, () => resourceFields(definition)) : []) {
      // The scene brings its own default along, but not one that the project has put in its place.
      const isScenes = definition?.gameScene?.fields.some((own) => own.default === field.default);
      const value = given?.[field.name] ?? (isScenes ? undefined : field.default);
      for (const path of [value].flat()) if (typeof path === "string" && path !== "") paths.add(path);
    }
  };
  const rules = project.parts?.rules ?? [];
  const ofParts = new Map(rules.map((rule) => [rule.kind, partDefinition(rule.kind, rule, assets)]));
  for (const { kind, properties } of rules) add(ofParts.get(kind), properties);
  for (const { kind, layers } of project.levels) {
    const definitions = entityDefinitions(project, assets, kind);
    for (const { entities, palette, objects } of layers) {
      for (const { type, fields } of entities) add(definitions.get(type), fields);
      for (const cell of kind === "2d" ? palette : []) if (cell) add(ofParts.get(cell.family), cell.properties);
      for (const object of objects) add(ofParts.get(object.kind), object.properties);
    }
  }
  return paths;
}
