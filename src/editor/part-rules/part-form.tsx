import { Plus, Settings2, X } from "lucide-preact";
import type { VNode } from "preact";
import { counted } from "../../base/problem.ts";
import { to2D } from "../../base/space.ts";
import { partAt } from "../core/2d/layer-parts.ts";
import { addRule, setPartProperties } from "./rule-edits.ts";
import { IconButton, type PanelProps } from "../ui/controls.tsx";
import { RuleIcon } from "../ui/drawing.tsx";
import { PropertyFields } from "../ui/property-fields.tsx";

/** The part that was clicked, and its own properties. */
export function PartForm({ app: { editor } }: PanelProps): VNode | null {
  const pinning = editor.selection.inspected.value;
  const kind =
    pinning && editor.document.shownLayers.includes(pinning.layer) ? pinning.layer.get(pinning.at)?.family : undefined;
  if (!pinning || kind === undefined || editor.project.terrain?.some(({ name }) => name === kind)) return null;
  const { layer, at } = pinning;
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
        <RuleIcon editor={editor} kind={kind} size={32} />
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
      {found && layer.locked && <p>The layer "{layer.name}" is locked.</p>}
      {found && (
        <div class="scrolls" inert={layer.locked}>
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
