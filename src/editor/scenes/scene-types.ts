import { basename, extname } from "pathe";
import type { EntityType } from "../../model/entities/fields.ts";
import { assign } from "../../model/history.ts";
import type { ListedFile } from "../../protocol/messages.ts";
import type { Editor } from "../core/editor.ts";
import { unusedName } from "../core/named-lists.ts";

export const isScenePath = (path: string): boolean => /\.t?scn$/i.test(path);

export const sceneName = (path: string): string => basename(path, extname(path));

/** Finds the type that has this scene, by either of the scene's paths. */
export const typeOfScene = (types: readonly EntityType[] = [], file: ListedFile): EntityType | undefined =>
  types.find(({ scene }) => scene === file.path || scene === file.fromProject);

/** Gives each scene an entity type unless it has one, all in one step of undo. Returns the types. */
export function addSceneTypes(editor: Editor, scenes: readonly ListedFile[]): EntityType[] {
  const { project, document, entityIndex } = editor;
  const before = project.entities ?? [];
  const added: EntityType[] = [];
  const types = scenes.map((file) => {
    const known = typeOfScene([...before, ...added], file);
    if (known) return known;
    // A scene called door.tscn must not take the place of the built-in door.
    const name = unusedName(sceneName(file.path), [...entityIndex.definitions.values(), ...added]);
    added.push({ name, scene: file.path });
    return added[added.length - 1];
  });
  if (added.length > 0) document.apply("Add scene", assign(project, "entities", [...before, ...added]));
  return types;
}
