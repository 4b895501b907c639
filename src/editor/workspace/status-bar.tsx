import type { VNode } from "preact";
import type { App, PanelProps } from "../app.ts";
import { wordingFor } from "../core/level-kinds.ts";
import { isPlaying } from "../play/playing.ts";
import { ProblemList } from "../problems/problem-list.tsx";

function hintFor({ editor, mode }: App): string {
  if (isPlaying.value) return mode.playHint;
  if (editor.selection.isPasting.value) return "Click to paste. R turns. Escape cancels.";
  const pending = editor.entities.pending.value;
  if (pending?.kind === "paste") return "Click to paste. Escape cancels.";
  if (pending?.kind === "pick")
    return `Click the entity for "${pending.field}", here or in another level. Escape cancels.`;
  if (pending) return `Click to place "${pending.type}", or drag to shape it. Escape stops placing.`;
  return mode.toolHint?.(editor) ?? wordingFor(editor.level, editor.tool.value.hint);
}

export function StatusBar({ app }: PanelProps): VNode {
  return (
    <footer class="status">
      <p class="grow">{hintFor(app)}</p>
      <app.mode.Status app={app} />
      <ProblemList app={app} />
    </footer>
  );
}

/** Names the cell under the mouse. `empty` is what a place with no cell is called. */
export function PointedAt({ app: { editor, mouse }, empty }: PanelProps & { empty: string }): VNode {
  const over = mouse.over.value;
  const name = over?.hit?.layer.get(over.at)?.family ?? empty;
  return <p>{over && `${name} (${editor.editing.positionOf(over.at).join(", ")})`}</p>;
}
