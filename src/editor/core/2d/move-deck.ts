import { to3D, type Vec2 } from "../../../base/space.ts";
import type { Editor } from "../editor.ts";
import { deckLayer, isDeck, landHeightAround } from "./default-layers.ts";
import { type CellChange, commit } from "../stroke.ts";

/** A deck that has no way on. */
export interface ClosedDeck {
  height: number;
  cells: Vec2[];
}

/** What the editor can do about a problem. */
interface Mend {
  label: string;
  run(): void;
}

/** Moves a deck to the height of the land beside it, if there is any. */
export function mendOf(editor: Editor, { height: from, cells }: ClosedDeck): Mend | undefined {
  const height = landHeightAround(editor, cells);
  if (height === undefined || height === from) return undefined;
  const run = (): void => {
    const found = editor.shownLayers
      .filter((layer) => layer.height === from)
      .flatMap((layer) =>
        cells.map(to3D).flatMap((at) => {
          const cell = layer.get(at);
          return cell && isDeck(editor, cell.family) ? { layer, at, cell } : [];
        }),
      );
    if (found.length === 0) return;
    const to = deckLayer(editor, found[0].cell.family, height);
    const changes = found.flatMap((each): CellChange[] => [
      { ...each, cell: undefined },
      { ...each, layer: to },
    ]);
    commit(editor, "Move deck", changes);
  };
  return { label: `Move it to height ${height}`, run };
}
