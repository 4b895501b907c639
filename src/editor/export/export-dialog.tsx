import { extname, normalize } from "pathe";
import type { VNode } from "preact";
import { isGlbPath } from "../../base/files.ts";
import { fileStem } from "../../base/names.ts";
import { extensionOf } from "../../formats/export/output-names.ts";
import { PROJECT_FILE } from "../../formats/project/format.ts";
import { assign } from "../../model/history.ts";
import type { LevelKind } from "../../model/level.ts";
import { DEFAULT_EXPORT, type ExportTarget } from "../../model/project.ts";
import type { PanelProps } from "../app.ts";
import { kindLabel } from "../core/level-kinds.ts";
import { Check, Choice, Row, TextInput } from "../ui/controls.tsx";
import { SettingsDialog } from "../ui/settings-dialog.tsx";
import { BakeRows } from "./bake-rows.tsx";

/** A format that writes a single file has the `ending` of that file's name. */
const FORMATS: { name: string; text: string; ending?: string; only?: LevelKind }[] = [
  { name: "godot", text: "Godot 4 scenes" },
  { name: "glb", text: "GLB, for any engine", ending: ".glb", only: "3d" },
  { name: "tmj", text: "Tiled map, for Phaser and other 2D engines", ending: ".tmj", only: "2d" },
  { name: "json", text: "JSON parts, for any engine", ending: ".parts.json", only: "2d" },
];

export function ExportDialog({ app: { editor } }: PanelProps): VNode {
  const { project, document } = editor;
  const target = project.export ?? DEFAULT_EXPORT;
  const glb = isGlbPath(target.to);
  const format = FORMATS.find(({ name }) => extname(target.to).toLowerCase() === `.${name}`) ?? FORMATS[0];
  const kinds = new Set(project.levels.map(({ kind }) => kind));
  const offered = FORMATS.filter((each) => each === format || !each.only || kinds.has(each.only));
  const choose = (name: string): void => {
    const ending = FORMATS.find((each) => each.name === name)?.ending;
    change({ to: ending ? fileStem(project.levels[0].name) + ending : DEFAULT_EXPORT.to });
  };
  const validate = (to: string): string | undefined => {
    if ([PROJECT_FILE, ...project.levels.map(({ file }) => file)].includes(normalize(to)))
      return "That is one of the project's own files.";
    const ending = extensionOf(to);
    if (ending && !FORMATS.some(({ name }) => ending.toLowerCase() === `.${name}`))
      return `Tilewright does not write ${ending} files. For a folder of this name, end it with a slash.`;
    return to ? undefined : "Name a folder, or a .glb, .tmj or .json file.";
  };
  const change = (settings: Partial<ExportTarget>): void =>
    document.apply("Change export", assign(project, "export", { ...target, ...settings }));
  const note = format.ending
    ? "From the project's folder."
    : "From the project's folder. It may lie in your own Godot project, such as ../my-game/levels.";
  return (
    <SettingsDialog editor={editor} title="Export">
      <Row
        label="Format"
        note={format.only && kinds.size > 1 ? `It holds only the ${kindLabel(format.only)} levels.` : undefined}
      >
        <Choice
          label="Format"
          value={format.name}
          options={offered.map(({ name, text }) => [name, text] as const)}
          onChange={choose}
        />
      </Row>
      <Row label={format.ending ? "File" : "Folder"} note={note}>
        <TextInput label="Export to" value={target.to} validate={validate} onChange={(to) => change({ to })} />
      </Row>
      <Row label="">
        <Check label="Export on every save" checked={target.onSave} onChange={(onSave) => change({ onSave })} />
      </Row>
      {!format.ending && (
        <Row label="" note="A new Godot project always gets it. It walks through doors and across edges.">
          <Check
            label="Add the starter player to my game"
            checked={target.play ?? false}
            onChange={(play) => change({ play: play || undefined })}
          />
        </Row>
      )}
      {glb && (
        <Row label="">
          <Check label="Include colliders" checked={target.colliders} onChange={(colliders) => change({ colliders })} />
        </Row>
      )}
      {glb && (
        <Row label="" note="three.js and Blender read them. Turn this off for Godot's importer, which does not.">
          <Check
            label="Write plants as instances"
            checked={target.instancing !== false}
            onChange={(instancing) => change({ instancing: instancing ? undefined : false })}
          />
        </Row>
      )}
      {kinds.has("3d") && format.only !== "2d" && <BakeRows editor={editor} />}
    </SettingsDialog>
  );
}
