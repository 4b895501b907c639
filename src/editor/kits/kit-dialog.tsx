import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { kitSettingsOf } from "../../assets/kits/from-models/project-kits.ts";
import { missingMasks } from "../../assets/kits/missing-masks.ts";
import { masksOf } from "../../assets/kits/shape-rules.ts";
import { ShapeTable } from "../../assets/kits/shape-table.ts";
import { assign } from "../../model/history.ts";
import type { KitSettings } from "../../model/settings/kit-settings.ts";
import { shapeThumbnail } from "../3d/drawing/thumbnails.ts";
import type { PanelProps } from "../app.ts";
import { Check, Choice, ProblemLines, Row, setter, TextInput } from "../ui/controls.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { closeDialog } from "../ui/open-dialog.ts";
import { METRES, VectorRow } from "../ui/rows.tsx";
import { changeKit } from "./kit-edits.ts";
import { KitNameRow } from "./kit-name.tsx";
import { ShapeForm } from "./shape-form.tsx";

/**
 * Shows a kit's tile for every mask, and marks those that are missing. A project's own kit also has its settings here.
 */
export function KitDialog({ app }: PanelProps): VNode | null {
  const { editor, session } = app;
  const { project } = editor;
  const family = editor.families.chosen;
  const chosen = useSignal("");
  if (!family) return null;
  const { kit } = family;
  const settings = kitSettingsOf(project).find(({ name }) => name === family.kitName);
  const result = settings && session.loader.kits.resultOf(settings);
  const shape = kit.shapes.find(({ name }) => name === chosen.value) ?? kit.shapes[0];
  const table = new ShapeTable(kit);
  const masks = masksOf(kit);
  const lacking = missingMasks(kit).filter((mask) => masks.includes(mask));
  const change = (more: Partial<KitSettings>): unknown => settings && changeKit(editor.document, settings, more);
  const size = kit.cellSize;
  const footer = (
    <>
      <p class={lacking.length > 0 ? "error grow" : "grow"}>
        {masks.length - lacking.length} of {masks.length} masks are covered
        {result?.found && result.found.by !== "nothing" && `, with masks from ${result.found.by}`}.
      </p>
      {size && size.join() !== project.cellSize.join() && (
        <button
          type="button"
          class="filled"
          onClick={() => editor.document.apply("Change cell size", assign(project, "cellSize", size))}
        >
          Make the project's cells {size.join(" x ")} m
        </button>
      )}
      <button type="button" class="primary" onClick={closeDialog}>
        Paint with it
      </button>
    </>
  );
  return (
    <Dialog title={`Kit: ${settings?.path ?? family.kitName}`} kind="sheet" onClose={closeDialog} footer={footer}>
      <div>
        <fieldset class="tiles" aria-label="Masks">
          {masks.map((mask) => {
            const [missing, { variants }] = [lacking.includes(mask), table.choice(mask, 0)];
            const [used, [turn]] = [kit.shapes[variants[0].shape], variants[0].turns];
            return (
              <button
                key={mask}
                type="button"
                class={missing ? "missing" : ""}
                aria-label={`Mask ${mask}: ${missing ? "missing" : used.name}`}
                title={missing ? `Missing: ${used.name} stands in` : used.name}
                aria-pressed={!missing && used === shape && settings !== undefined}
                onClick={() => setter(chosen)(used.name)}
              >
                <img src={shapeThumbnail(family, used, turn, "top")} alt="" draggable={false} />
                <span>{mask}</span>
              </button>
            );
          })}
        </fieldset>
        <ProblemLines problems={result?.problems ?? []} />
      </div>
      {settings && (
        <section>
          {result?.found && result.found.by !== "quarters" && (
            <>
              <Row label="Model">
                <Choice
                  label="Model"
                  value={shape.name}
                  options={kit.shapes.map(({ name, mask }) => [name, mask === undefined ? `${name} (no mask)` : name])}
                  onChange={setter(chosen)}
                />
              </Row>
              <ShapeForm document={editor.document} family={family} settings={settings} shape={shape} />
            </>
          )}
          <h3>The whole kit</h3>
          <KitNameRow editor={editor} kit={settings} />
          <Row label="Names">
            <TextInput
              label="Prefix"
              placeholder="Prefix"
              value={settings.prefix ?? ""}
              validate={() => undefined}
              onChange={(prefix) => change({ prefix: prefix || undefined })}
            />
            <TextInput
              label="Suffix"
              placeholder="Suffix"
              value={settings.suffix ?? ""}
              validate={() => undefined}
              onChange={(suffix) => change({ suffix: suffix || undefined })}
            />
          </Row>
          {size && (
            <VectorRow label="Cell" value={size} limits={METRES} onChange={(cellSize) => change({ cellSize })} />
          )}
          <Check
            label="Sides only, as for roads and walls"
            checked={kit.sidesOnly ?? false}
            onChange={(sidesOnly) => change({ sidesOnly })}
          />
          <Check
            label="Use only the masks given here"
            checked={settings.listedOnly ?? false}
            onChange={(on) => change({ listedOnly: on || undefined })}
          />
        </section>
      )}
    </Dialog>
  );
}
