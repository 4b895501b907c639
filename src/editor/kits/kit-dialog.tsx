import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { doubtsAbout } from "../../assets/kits/from-models/find-masks.ts";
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
import { DualGridCards, UnclearCards } from "./model-cards.tsx";
import { ShapeForm } from "./shape-form.tsx";

/**
 * Shows a kit's tile for every mask, and marks those that are missing. A project's own kit also has its settings here,
 * and is asked about whatever its models leave unclear.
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
  const found = result?.found;
  const made = found?.made ?? [];
  const models = kit.shapes.filter((each) => !made.some(({ name }) => name === each.name));
  const shape = models.find(({ name }) => name === chosen.value) ?? models[0];
  const hasWholeTiles = found !== undefined && found.by !== "quarters" && !found.dual;
  const cards = settings && found && { document: editor.document, family, settings, found };
  // The cards ask about unclear masks, so the warnings that say the same are not shown as well.
  const asked = cards ? doubtsAbout(settings.path, found.unclear) : [];
  const problems = result?.problems.filter(({ message }) => !asked.some((each) => each.message === message)) ?? [];
  const table = new ShapeTable(kit);
  const masks = masksOf(kit);
  const lacking = missingMasks(kit).filter((mask) => masks.includes(mask));
  const change = (more: Partial<KitSettings>): unknown => settings && changeKit(editor.document, settings, more);
  const size = kit.cellSize;
  const footer = (
    <>
      <p class={lacking.length > 0 ? "warning grow" : "grow"}>
        {masks.length - lacking.length} of {masks.length} masks are covered
        {found && found.by !== "nothing" && `, with masks from ${found.by}`}.
        {lacking.length > 0 && !kit.hasNoMasks && " The nearest shapes stand in for the rest."}
      </p>
      {hasWholeTiles &&
        kit.sidesOnly &&
        lacking.length > 0 &&
        settings?.makeMissing === undefined &&
        found.by !== "geometry" && (
          <button type="button" class="filled" onClick={() => change({ makeMissing: true })}>
            Make them
          </button>
        )}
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
        {cards && (found?.dual ? <DualGridCards {...cards} /> : <UnclearCards key={settings.name} {...cards} />)}
        <ProblemLines problems={problems} />
        <fieldset class="tiles" aria-label="Masks" hidden={kit.hasNoMasks}>
          {masks.map((mask) => {
            const [missing, { variants }] = [lacking.includes(mask), table.choice(mask, 0)];
            const [used, [turn]] = [kit.shapes[variants[0].shape], variants[0].turns];
            const isMade = !models.includes(used);
            return (
              <button
                key={mask}
                type="button"
                class={missing ? "missing" : ""}
                aria-label={`Mask ${mask}: ${missing ? "missing" : used.name}`}
                title={missing ? `Missing: ${used.name} stands in` : isMade ? "Cut from the straight piece" : used.name}
                aria-pressed={!missing && used === shape && hasWholeTiles}
                onClick={() => setter(chosen)(used.name)}
              >
                <img src={shapeThumbnail(family, used, turn, "top")} alt="" draggable={false} />
                <span>
                  {mask}
                  {missing ? " missing" : isMade && " made"}
                </span>
              </button>
            );
          })}
        </fieldset>
      </div>
      {settings && (
        <section>
          {hasWholeTiles && (
            <>
              <Row label="Model">
                <Choice
                  label="Model"
                  value={shape.name}
                  options={models.map(({ name, mask }) => [name, mask === undefined ? `${name} (no mask)` : name])}
                  onChange={setter(chosen)}
                />
              </Row>
              <ShapeForm document={editor.document} family={family} settings={settings} shape={shape} />
            </>
          )}
          <h3>The whole kit</h3>
          <KitNameRow editor={editor} kit={settings} />
          <Row label="Only models">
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
          {!found?.dual && (
            <Check
              label="Sides only, as for roads and walls"
              checked={kit.sidesOnly ?? false}
              onChange={(sidesOnly) => change({ sidesOnly })}
            />
          )}
          {kit.sidesOnly && (made.length > 0 || lacking.length > 0 || settings.makeMissing) && (
            <Check
              label="Make missing shapes from the straight piece"
              checked={settings.makeMissing ?? made.length > 0}
              onChange={(makeMissing) => change({ makeMissing })}
            />
          )}
          <Check
            label="Dual-grid (corner) tiles"
            checked={found?.dual !== undefined}
            onChange={(dualGrid) => change({ dualGrid })}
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
