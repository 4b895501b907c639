import type { VNode } from "preact";
import type { App, PanelProps } from "../app.ts";
import type { Editor } from "../core/editor.ts";
import type { PendingClick } from "../core/entities/entity-choices.ts";
import { wordingFor } from "../core/level-kinds.ts";
import { isPlaying } from "../play/playing.ts";
import { ProblemList } from "../problems/problem-list.tsx";

function pendingHint({ entityIndex }: Editor, pending: PendingClick): string {
  if (pending.kind === "paste") return "Click to paste. Escape cancels.";
  if (pending.kind === "draw") return "Click to add each point. Escape ends the line.";
  if (pending.kind === "pick")
    return `Click the entity for "${pending.field}", here or in another level. Escape cancels.`;
  const isBox = ["trigger", "door"].includes(entityIndex.definitions.get(pending.type)?.base ?? "");
  return `Click to place "${pending.type}"${isBox ? ", or drag out its box" : ""}. Escape stops placing.`;
}

function hintFor({ editor, mode }: App): string {
  if (isPlaying.value) return mode.playHint(editor.level);
  if (editor.selection.isPasting.value) return "Click to paste. R turns. Escape cancels.";
  const pending = editor.entities.pending.value;
  if (pending) return pendingHint(editor, pending);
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
