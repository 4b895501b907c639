import type { VNode } from "preact";
import type { Region } from "../../model/image-region.ts";
import { DEFAULT_COLUMNS } from "../../model/settings/part-rules.ts";
import type { PanelProps } from "../app.ts";
import { useDropTarget } from "../input/drop-target.ts";
import { RegionPicker } from "../sheets/region-picker.tsx";
import { Row, Stepper } from "../ui/controls.tsx";
import type { RuleProps } from "./art-form.tsx";
import { changeParts, changeRule, pickIcon } from "./rule-edits.ts";
import { RuleIcon } from "./rule-icon.tsx";
import { asIconOf, asIconSheet, importImage } from "./rule-images.ts";
import { SheetRow } from "./sheet-row.tsx";

/** The form for a rule's icon, which is an image of its own or one on the project's icon sheet. */
export function IconForm({ app, rule }: RuleProps): VNode {
  const { editor, session, view2D } = app;
  const { kind, iconImage } = rule;
  const icons = editor.project.parts?.icons;
  const path = iconImage?.sheet ?? icons;
  const [sheet, grid] = [session.loader.sheets.get(path), path === icons ? view2D.art.iconGrid : undefined];
  const use = asIconOf(app, kind);
  const drop = useDropTarget(`Use it as the icon of ${kind}`, (files) => importImage(app, files, use));
  const pick = (region: Region): void => {
    const number = grid && Math.round(region[0] / grid.size[0]) + grid.columns * Math.round(region[1] / grid.size[1]);
    pickIcon(editor, kind, { sheet: path as string, region }, number);
  };
  return (
    <>
      <div class="icon-form" {...drop}>
        <SheetRow
          app={app}
          name="Icon"
          label="Icon image"
          none={icons ? "From the icon sheet" : "None"}
          path={iconImage?.sheet}
          use={use}
        />
        {sheet && (
          <RegionPicker
            label="Icon"
            sheet={sheet}
            tile={grid?.size ?? rule.tileSize ?? editor.tiles.artSize}
            chosen={view2D.art.iconOf(rule)?.region}
            spans={!grid}
            onPick={pick}
          />
        )}
        <div class="sample">
          <RuleIcon art={view2D.art} kind={kind} size={32} />
          <small class="grow">Drop an image here to give it to this rule alone.</small>
          {iconImage && (
            <button
              type="button"
              class="filled"
              disabled={!iconImage.region}
              onClick={() => changeRule(editor, kind, { iconImage: { sheet: iconImage.sheet } })}
            >
              Whole image
            </button>
          )}
          {!iconImage && rule.icon !== undefined && (
            <button type="button" class="filled" onClick={() => changeRule(editor, kind, { icon: undefined })}>
              No icon
            </button>
          )}
        </div>
      </div>
      <IconSheetForm app={app} />
    </>
  );
}

function IconSheetForm({ app }: PanelProps): VNode {
  const { project, document } = app.editor;
  const { icons, columns = DEFAULT_COLUMNS } = project.parts ?? {};
  const grid = app.view2D.art.iconGrid;
  return (
    <details class="icon-sheet">
      <summary>The icon sheet of all rules</summary>
      <SheetRow app={app} name="Sheet" label="Icon sheet" none="None" path={icons} use={asIconSheet(app)} />
      {grid && (
        <Row label="Columns">
          <Stepper
            label="Columns"
            caption=""
            value={columns}
            min={1}
            max={grid.sheet.size[0]}
            onChange={(next) => changeParts(document, "Change icon sheet", { columns: next })}
          />
        </Row>
      )}
      <small>A change here shows in every rule that has no image of its own.</small>
    </details>
  );
}
