import type { VNode } from "preact";
import type { App, EditorMode, HelpLine, PanelProps } from "../app.ts";
import { wordingFor } from "../core/level-kinds.ts";
import { Dialog } from "../ui/dialog.tsx";
import { closeDialog } from "../ui/open-dialog.ts";
import { keyLabel } from "./command-button.tsx";
import { commandsFor } from "./commands.ts";

const mouseHelpFor = (mode: EditorMode): HelpLine[] => [
  ["Use the tool", ["Click", "Drag"]],
  ...mode.mouseHelp,
  ["Pan", ["Middle-drag", "Space-drag"]],
  ["Pan without a drag", ["Shift-scroll", "W A S D"]],
  ["Zoom", ["Scroll", "Pinch"]],
  ["Cancel or deselect", ["Escape"]],
];

const helpFor = (app: App, name: string): HelpLine[] =>
  commandsFor(app)
    .filter(({ group, isListed = true }) => group === name && isListed)
    .map(({ label, keys }) => [wordingFor(app.editor.level, label), [keyLabel(keys[0])]]);

const sectionsFor = (app: App): [string, HelpLine[]][] => [
  ["Mouse and camera", mouseHelpFor(app.mode)],
  ...["Painting", "Tools", "Project", "View", "Selection", "Entities"].map((name): [string, HelpLine[]] => [
    name,
    helpFor(app, name),
  ]),
];

export function ShortcutSheet({ app }: PanelProps): VNode {
  return (
    <Dialog title="Shortcuts" kind="wide" onClose={closeDialog}>
      {sectionsFor(app).map(([name, entries]) => (
        <section key={name}>
          <h3>{name}</h3>
          {entries.map(([label, keys]) => (
            <p key={label}>
              <span class="grow">{label}</span>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </p>
          ))}
        </section>
      ))}
    </Dialog>
  );
}
