import { Settings2 } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { counted } from "../../base/problem.ts";
import type { LevelEntity } from "../../resolve/entities/level-entities.ts";
import type { Part } from "../../resolve/parts/part.ts";
import type { PanelProps } from "../app.ts";
import { IconButton } from "../ui/controls.tsx";
import { openDialog } from "../ui/open-dialog.ts";
import { RuleIcon } from "./rule-icon.tsx";

interface SummaryProps extends PanelProps {
  part: Omit<Part, "layer">;
  /** Further buttons. */
  children?: ComponentChildren;
}

/** Says what is painted at a place and how long it is, and leads to its rule. */
export function PartSummary({ app: { editor, view2D }, part, children }: SummaryProps): VNode {
  const { kind, x, y, length, height } = part;
  const openRule = (): void => {
    editor.choice.tileName.value = kind;
    openDialog("rule");
  };
  return (
    <div class="part-summary">
      <RuleIcon art={view2D.art} kind={kind} size={32} />
      <div class="grow">
        <b>{kind}</b>
        <small>
          {height ? `${length} × ${height} cells` : counted(length, "cell")} at ({x}, {y})
        </small>
      </div>
      {editor.tiles.rules.has(kind) && <IconButton label="Its rule" icon={Settings2} onClick={openRule} />}
      {children}
    </div>
  );
}

/** What the inspector shows of a part, above its fields. */
export function PartHeader({ app, of: { part } }: PanelProps & { of: LevelEntity }): VNode | null {
  return part ? <PartSummary app={app} part={part.part} /> : null;
}
