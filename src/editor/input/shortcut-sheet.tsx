import type { VNode } from "preact";
import { commandsFor, labelIn } from "./commands.ts";
import type { Dimensions, Editor } from "../core/editor.ts";
import { keyLabel, type PanelProps, setter } from "../ui/controls.tsx";
import { Dialog } from "../ui/dialog.tsx";

type Entry = [label: string, keys: string[]];

const MOUSE: [...Entry, only?: Dimensions][] = [
  ["Use the tool", ["Click", "Drag"]],
  ["Remove a cell", ["Right-click"], "3D"],
  ["Erase", ["Right-click", "Right-drag"], "2D"],
  ["Orbit", ["Right-drag", "Alt-drag", "Q E"], "3D"],
  ["Pan", ["Middle-drag", "Space-drag"]],
  ["Pan without a drag", ["Shift-scroll", "W A S D"]],
  ["Zoom", ["Scroll", "Pinch"]],
  ["Cancel or deselect", ["Escape"]],
];

const entriesOf = (editor: Editor, name: string): Entry[] =>
  commandsFor(editor)
    .filter(({ group }) => group === name)
    .map((command) => [labelIn(editor, command), [keyLabel(command.keys[0])]]);

const sectionsFor = (editor: Editor): [string, Entry[]][] => [
  [
    "Mouse and camera",
    MOUSE.flatMap(([label, keys, only]): Entry[] => (!only || only === editor.dimensions ? [[label, keys]] : [])),
  ],
  ...["Painting", "Tools", "Project", "View", "Selection"].map((name): [string, Entry[]] => [
    name,
    entriesOf(editor, name),
  ]),
];

export function ShortcutSheet({ app: { editor } }: PanelProps): VNode {
  return (
    <Dialog title="Shortcuts" kind="wide" onClose={() => openDialog(undefined)}>
      {sectionsFor(editor).map(([name, entries]) => (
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
