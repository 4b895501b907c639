import {
  ClipboardPaste,
  Copy,
  Eraser,
  FlipHorizontal2,
  FlipVertical2,
  PaintRoller,
  Plus,
  RotateCw,
  Trash2,
} from "lucide-preact";
import { Fragment, type VNode } from "preact";
import { TURNS } from "../../base/space.ts";
import { COMMANDS, isOffered, toolCommand } from "../input/commands.ts";
import { MAX_BRUSH } from "../core/editor.ts";
import { resizeSelection } from "../core/selection-edits.ts";
import { TOOL_GROUPS, TOOLS } from "./tool-list.ts";
import { Choice, CommandButton, type PanelProps, Stepper, setter } from "../ui/controls.tsx";

export function ToolRail({ app }: PanelProps): VNode {
  return (
    <>
      {TOOL_GROUPS.filter((names) => names.some((name) => isOffered(app.editor, toolCommand(name)))).map(
        (names, index) => (
          <Fragment key={names[0]}>
            {index > 0 && <hr />}
            {names.map((name) => (
              <CommandButton
                key={name}
                app={app}
                command={toolCommand(name)}
                icon={(app.editor.isFlat && TOOLS[name].flatIcon) || TOOLS[name].icon}
                pressed={app.editor.tool.value === name}
              />
            ))}
          </Fragment>
        ),
      )}
    </>
  );
}

const MODES = [
  ["add", Plus],
  ["repaint", PaintRoller],
  ["erase", Eraser],
] as const;
const FACINGS = [
  ["", "Auto"],
  ["0", "North"],
  ["1", "East"],
  ["2", "South"],
  ["3", "West"],
] as const;

export function ToolOptions({ app }: PanelProps): VNode {
  const { editor } = app;
  const { label, options = [] } = TOOLS[editor.tool.value];
  return (
    <div class="floating options" role="toolbar" aria-label="Tool options">
      <b>{label}</b>
      {options.includes("mode") && (
        <div class="joined modes">
          {MODES.map(([mode, icon]) => (
            <CommandButton
              key={mode}
              app={app}
              command={COMMANDS[mode]}
              icon={icon}
              wide
              pressed={editor.brush.mode.value === mode}
            />
          ))}
        </div>
      )}
      {options.includes("size") && (
        <Stepper label="Size" value={editor.brush.size.value} min={1} max={MAX_BRUSH} onChange={setter(editor.brush.size)} />
      )}
      {!editor.isFlat && options.includes("height") && (
        <Stepper label="Height" value={editor.brush.height.value} min={1} max={64} onChange={setter(editor.brush.height)} />
      )}
      {!editor.isFlat && options.includes("turn") && (
        <div class="stepper">
          <span>Turn</span>
          <Choice
            label="Turn"
            value={String(editor.brush.turn.value ?? "")}
            options={FACINGS}
            onChange={(turn) => setter(editor.brush.turn)(turn ? TURNS[Number(turn)] : undefined)}
          />
        </div>
      )}
      {editor.tool.value === "select" && <SelectionOptions app={app} />}
    </div>
  );
}

function SelectionOptions({ app }: PanelProps): VNode {
  const { selection, pasting } = app.editor;
  const box = selection.value;
  return (
    <>
      <div>
        <CommandButton app={app} command={COMMANDS.copy} icon={Copy} />
        <CommandButton app={app} command={COMMANDS.paste} icon={ClipboardPaste} pressed={pasting.value} />
        <CommandButton app={app} command={COMMANDS.turn} icon={RotateCw} disabled={!box && !pasting.value} />
        <CommandButton app={app} command={COMMANDS.mirrorX} icon={FlipHorizontal2} />
        <CommandButton app={app} command={COMMANDS.mirrorZ} icon={FlipVertical2} />
        <CommandButton app={app} command={COMMANDS.delete} icon={Trash2} />
      </div>
      {box && !app.editor.isFlat && (
        <>
          <Stepper
            label="From floor"
            value={box.min[1]}
            max={box.max[1] - 1}
            onChange={(y) => resizeSelection(app.editor, { ...box, min: [box.min[0], y, box.min[2]] })}
          />
          <Stepper
            label="To floor"
            caption="to"
            value={box.max[1] - 1}
            min={box.min[1]}
            onChange={(y) => resizeSelection(app.editor, { ...box, max: [box.max[0], y + 1, box.max[2]] })}
          />
        </>
      )}
    </>
  );
}
