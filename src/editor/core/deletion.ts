/** Deleting a family, a layer or a level erases cells that may be out of sight, so they are counted first. */

import { counted } from "../../base/problem.ts";
import type { Layer } from "../../model/layer.ts";
import type { Editor } from "./editor.ts";

export interface Deletion {
  name: string;
  /** The layers that lose cells. */
  layers?: readonly Layer[];
  /** They lose only the cells of the family, terrain or kind of part that has the name. Otherwise they lose all. */
  byName?: boolean;
  run(): void;
}

function countIn(layer: Layer, family: string): number {
  let count = 0;
  if (layer.palette.some((cell) => cell?.family === family))
    layer.forEach((_, cell) => {
      if (cell.family === family) count++;
    });
  return count;
}

/** Deletes something and says how many cells went with it. It asks first if that reaches into locked or hidden layers. */
export async function deleteCounted(editor: Editor, { name, layers = [], byName, run }: Deletion): Promise<void> {
  const { notices, questions } = editor.session;
  const counts = new Map(layers.map((layer) => [layer, byName ? countIn(layer, name) : layer.count]));
  const sum = (some: readonly Layer[]): number => some.reduce((total, layer) => total + (counts.get(layer) ?? 0), 0);
  const guarded = byName ? layers.filter((layer) => (layer.locked || !layer.visible) && sum([layer]) > 0) : [];
  const levels = editor.project.levels.filter((level) => sum(level.layers) > 0);
  const where =
    levels.length > 1 ? ` in ${levels.length} levels` : levels[0] === editor.level ? "" : ` in "${levels[0]?.name}"`;
  const cells = `${counted(sum(layers), "cell")}${where}`;

  if (guarded.length > 0) {
    const items = levels.flatMap((level) =>
      level.layers
        .filter((layer) => guarded.includes(layer))
        .map(
          (layer) =>
            `${counted(sum([layer]), "cell")} in the ${layer.locked ? "locked" : "hidden"} layer "${layer.name}" of "${level.name}"`,
        ),
    );
    const question = {
      title: `Delete "${name}"?`,
      text: `This erases its ${cells}, including:`,
      items,
      note: "Undo brings all of it back.",
    };
    if (!(await questions.confirm({ ...question, action: "Delete all", isDestructive: true }))) return;
  }
  editor.closeDialog();
  run();
  notices.tell(`Deleted "${name}"${levels.length > 0 ? ` and its ${cells}` : ""}. Undo brings it back.`);
}
