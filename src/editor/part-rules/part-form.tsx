import { Plus, X } from "lucide-preact";
import type { VNode } from "preact";
import { to2D } from "../../base/space.ts";
import type { PanelProps } from "../app.ts";
import { IconButton } from "../ui/controls.tsx";
import { openDialog } from "../ui/open-dialog.ts";
import { PartSummary } from "./part-header.tsx";
import { addRule } from "./rule-edits.ts";

/** The panel for an icon that makes no part, which says why. A part is an entity, and is shown in the inspector. */
export function PartForm({ app }: PanelProps): VNode | null {
  const { editor } = app;
  const inspected = editor.selection.inspected.value;
  const kind =
    inspected && editor.document.shownLayers.includes(inspected.layer)
      ? inspected.layer.get(inspected.at)?.family
      : undefined;
  if (!inspected || kind === undefined || editor.tiles.terrains.has(kind)) return null;
  const rule = editor.tiles.rules.get(kind);
  if (rule && !rule.ignore) return null;
  const [x, y] = to2D(inspected.at);
  const giveRule = (): void => {
    addRule(editor, kind);
    openDialog("rule");
  };
  return (
    <section class="floating shapes" aria-label="Icon">
      <PartSummary app={app} part={{ kind, x, y, length: 1 }}>
        <IconButton label="Close" tip="" icon={X} onClick={() => editor.selection.clear()} />
      </PartSummary>
      <p>{rule ? "Its rule makes nothing of it." : "It has no rule, so it is left out of exports."}</p>
      {!rule && <IconButton label="Give it a rule" tip="" icon={Plus} wide class="filled" onClick={giveRule} />}
    </section>
  );
}
