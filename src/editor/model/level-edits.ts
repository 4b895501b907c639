/** Edits to the project's levels and their layers. */

import { assign, group } from "../../model/history.ts";
import { Layer } from "../../model/layer.ts";
import type { Level, View } from "../../model/level.ts";
import type { Editor } from "./editor.ts";
import { freshLevelFile } from "./merge.ts";
import { freshName } from "./names.ts";
import { listProjectFolder } from "./server.ts";

export function moved<T>(list: readonly T[], item: T, by: number): T[] {
  const to = Math.max(0, list.indexOf(item) + by);
  return list.filter((other) => other !== item).toSpliced(to, 0, item);
}

export function addLayer(editor: Editor): void {
  const { level } = editor;
  const layer = new Layer(freshName("Layer", level.layers));
  editor.document.apply("Add layer", assign(level, "layers", [...level.layers, layer]));
  editor.chooseLayer(layer);
}

export function renameLayer(editor: Editor, layer: Layer, name: string): void {
  const follow = layer === editor.layer ? [assign(editor.layerName, "value", name)] : [];
  editor.document.apply("Rename layer", group([assign(layer, "name", name), ...follow]));
}

/** With no `view`, it is 3D. */
export async function addLevel(editor: Editor, view: View | undefined): Promise<void> {
  const onDisk = await listProjectFolder(editor.session.online.value);
  const { project } = editor;
  const name = freshName("Level", project.levels);
  const file = freshLevelFile(name.toLowerCase(), [...onDisk, ...project.levels.map((level) => level.file)]);
  const layers = (view ? ["Ground"] : ["Ground", "Water"]).map((layer) => new Layer(layer));
  const level: Level = { name, ...(view && { view }), file, seed: 0, layers };
  editor.document.apply("Add level", assign(project, "levels", [...project.levels, level]));
  editor.document.open(level);
}
