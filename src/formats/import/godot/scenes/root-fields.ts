import type { GameScene } from "../../../../assets/game-scene.ts";
import { errorIn, ignoringProblems } from "../../../../base/problem.ts";
import type { FieldDefinition } from "../../../../model/entities/fields.ts";
import type { Document } from "../document.ts";
import type { Fields } from "../fields.ts";
import type { GamePaths } from "../game-paths.ts";
import { isModel, isScene, UID } from "../paths.ts";
import type { Resources } from "../resources.ts";
import { parseScript, type ScriptClass } from "../scripts/declarations.ts";
import { ancestryOfNode, isNodeClass, kindOfNode, propertiesOfNode } from "../scripts/engine-classes.ts";
import { exportedFields } from "../scripts/exported-fields.ts";
import { withDefault } from "../scripts/field-defaults.ts";
import type { Scripts } from "../scripts/scripts.ts";
import { Constructed, type Value } from "../values.ts";
import { MAX_INSTANCE_DEPTH, nodeSectionsOf } from "./scene-tree.ts";

/** What is shared while a game's scenes are read, so that each of its files is read once. */
export interface GameReaders {
  paths: GamePaths;
  resources: Resources;
  scripts: Scripts;
}

/** The properties that one scene sets on a node. */
export interface NodeSettings {
  document: Document;
  properties: Fields;
}

export interface SceneRoot {
  /** It is left out if the root comes from a file that only a plugin of Godot can read. */
  type?: string;
  /** The scene's own settings come first, and then those of each scene that it inherits from. */
  settings: NodeSettings[];
}

/** Follows a scene to the one that defines its root. */
export async function rootOf({ resources }: GameReaders, scene: string): Promise<SceneRoot> {
  const settings: NodeSettings[] = [];
  let file: string | undefined = scene;
  while (file && isScene(file)) {
    if (settings.length > MAX_INSTANCE_DEPTH)
      throw errorIn(scene, "broken-reference", "the scene inherits from itself. Mend it in Godot.");
    const document = await resources.document(file);
    const [root] = nodeSectionsOf(document);
    if (!root) throw errorIn(file, "empty-input", "the scene has no node. Give it one in Godot.");
    settings.push({ document, properties: root.properties });
    if (root.attributes.has("type")) return { type: root.attributes.string("type"), settings };
    file = await resources.fileOf(document, root.attributes.get("instance") ?? null);
  }
  return { type: file && isModel(file) ? "Node3D" : undefined, settings };
}

/** Reads the fields of a root, and the other names that it accepts. Throws if a script is missing or damaged. */
export async function fieldsOfRoot(
  readers: GameReaders,
  { type = "", settings }: SceneRoot,
): Promise<Pick<GameScene, "fields" | "otherProperties" | "classes">> {
  const { scripts } = readers;
  const attached = settings.find(({ properties }) => properties.values.has("script"));
  const reference = attached?.properties.get("script");
  if (!attached || reference === undefined)
    return { fields: [], otherProperties: propertiesOfNode(type), classes: ancestryOfNode(type) };
  const script = await scriptAt(readers, attached.document, reference);
  if (!script) return { fields: [] };

  const { classes, engineClass } = await scripts.lineageOf(script);
  // A class from an extension is unknown too, but then the node itself is of that class.
  if (isNodeClass(type) && !isNodeClass(engineClass) && !["Object", "RefCounted"].includes(engineClass)) {
    const { file } = classes[classes.length - 1];
    throw errorIn(
      file,
      "unknown-name",
      `it extends ${engineClass}, but no script has that class_name. Mend it in Godot.`,
    );
  }
  const fields: FieldDefinition[] = [];
  for (const each of classes)
    for (const field of await exportedFields(scripts, each, kindOfNode(type)))
      fields.push(await withSceneDefault(readers, field, settings));
  const ofEngine = propertiesOfNode(type);
  if (!ofEngine || !isNodeClass(engineClass) || classes.some(({ acceptsAny }) => acceptsAny)) return { fields };
  const variables = classes.flatMap((each) => each.variables.map(({ name }) => name));
  const hidden = variables.filter((name) => !fields.some((field) => field.name === name));
  const names = classes.flatMap(({ name }) => name ?? []);
  return { fields, otherProperties: [...hidden, ...ofEngine], classes: [...names, ...(ancestryOfNode(type) ?? [])] };
}

/** Returns nothing for a script that is not Godot 4's GDScript. */
async function scriptAt(
  { resources, scripts }: GameReaders,
  document: Document,
  reference: Value,
): Promise<ScriptClass | undefined> {
  const file = await resources.fileOf(document, reference);
  if (file !== undefined) return file.endsWith(".gd") ? scripts.open(file) : undefined;
  const { type, properties } = await resources.follow(document, reference);
  return type === "GDScript" ? parseScript(document.file, properties.string("script/source", "")) : undefined;
}

async function withSceneDefault(
  { paths, resources }: GameReaders,
  field: FieldDefinition,
  settings: readonly NodeSettings[],
): Promise<FieldDefinition> {
  const own = settings.find(({ properties }) => properties.values.has(field.name));
  if (!own) return field;
  /** Files are named as the project would name them. A resource within the scene has no such name. */
  const withPaths = async (value: Value): Promise<Value> => {
    if (Array.isArray(value)) return Promise.all(value.map(withPaths));
    let file: string | undefined;
    if (value instanceof Constructed && value.type === "ExtResource")
      file = await ignoringProblems(resources.fileOf(own.document, value));
    else if (typeof value === "string" && value.startsWith(UID)) file = await paths.find(own.document.file, value);
    return file === undefined ? value : paths.nameOf(file);
  };
  const value = own.properties.get(field.name) ?? null;
  return withDefault(field, (field.of ?? field).type === "file" ? await withPaths(value) : value);
}
