import { Plus, Settings2, X } from "lucide-preact";
import type { VNode } from "preact";
import { counted } from "../../base/problem.ts";
import { to2D } from "../../base/space.ts";
import type { PanelProps } from "../app.ts";
import { partAt } from "../core/2d/layer-parts.ts";
import { layerRefusal } from "../core/stroke.ts";
import { IconButton } from "../ui/controls.tsx";
import { openDialog } from "../ui/open-dialog.ts";
import { PropertyFields } from "../ui/property-fields.tsx";
import { addRule, setPartProperties } from "./rule-edits.ts";
import { RuleIcon } from "./rule-icon.tsx";

/** The panel for the part that was clicked, where it is given properties of its own. */
export function PartForm({ app: { editor, view2D } }: PanelProps): VNode | null {
  const inspected = editor.selection.inspected.value;
  const kind =
    inspected && editor.document.shownLayers.includes(inspected.layer)
      ? inspected.layer.get(inspected.at)?.family
      : undefined;
  if (!inspected || kind === undefined || editor.tiles.terrains.has(kind)) return null;
  const { layer, at } = inspected;
  const refusal = layerRefusal([inspected]);
  const hasRule = editor.tiles.rules.has(kind);
  const found = partAt(layer, to2D(at), editor.tiles.rules);
  const place = `(${(found?.cells[0] ?? to2D(at)).join(", ")})`;
  const { length = 1, height } = found?.part ?? {};
  const openRule = (): void => {
    if (!hasRule) addRule(editor, kind);
    editor.choice.tileName.value = kind;
    openDialog("rule");
  };
  return (
    <section class="floating shapes part" aria-label="Part">
      <header>
        <RuleIcon art={view2D.art} kind={kind} size={32} />
        <div class="grow">
          <h2>{kind}</h2>
          <small>
            {height ? `${length} × ${height} cells` : counted(length, "cell")} at {place}
          </small>
        </div>
        {hasRule && <IconButton label="Its rule" icon={Settings2} onClick={openRule} />}
        <IconButton label="Close" tip="" icon={X} onClick={() => editor.selection.clear()} />
      </header>
      {!found && <p>{hasRule ? "Its rule makes nothing of it." : "It has no rule, so it is left out of exports."}</p>}
      {!hasRule && <IconButton label="Give it a rule" tip="" icon={Plus} wide class="filled" onClick={openRule} />}
      {found && refusal && <p>{refusal}.</p>}
      {found && (
        <div class="scrolls" inert={refusal !== undefined}>
          <PropertyFields
            key={place}
            own={found.own}
            inherited={found.rule.properties}
            onChange={(own) => setPartProperties(editor, layer, found, own)}
          />
        </div>
      )}
    </section>
  );
}
