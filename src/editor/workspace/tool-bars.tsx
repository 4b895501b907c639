import {
  CaretsToAxisDashedHorizontal,
  CaretsToAxisDashedVertical,
  ClipboardPaste,
  Copy,
  Eraser,
  PaintRoller,
  Plus,
  RotateCw,
  Stamp,
  Trash2,
} from "lucide-preact";
import { Fragment, type VNode } from "preact";
import { TURNS } from "../../base/space.ts";
import { SlopeOptions } from "../3d/slope-options.tsx";
import type { PanelProps } from "../app.ts";
import { MAX_BRUSH_SIZE } from "../core/choices.ts";
import { isAvailableIn } from "../core/level-kinds.ts";
import { resizeSelection } from "../core/selection-edits.ts";
import { EntityOptions } from "../entities/entity-options.tsx";
import { CommandButton } from "../input/command-button.tsx";
import { COMMANDS, toolCommand } from "../input/commands.ts";
import { StoreyOptions } from "../rooms/storey-options.tsx";
import { TileBrushOptions } from "../tilesets/brush-options.tsx";
import { TILE_COMMANDS } from "../tilesets/tile-commands.ts";
import { Choice, Stepper, setter } from "../ui/controls.tsx";
import { TOOL_GROUPS } from "./tool-list.ts";

export function ToolRail({ app }: PanelProps): VNode {
  const { level, tool: active } = app.editor;
  const groups = TOOL_GROUPS.filter((group) => group.some(({ tool }) => isAvailableIn(level, tool)));
  return (
    <>
      {groups.map((group, index) => (
        <Fragment key={group[0].tool.label}>
          {index > 0 && <hr />}
          {group.map(({ tool, icon, iconIn }) => (
            <CommandButton
              key={tool.label}
              app={app}
              command={toolCommand(tool)}
              icon={iconIn?.[level.kind] ?? icon}
              pressed={active.value === tool}
            />
          ))}
        </Fragment>
      ))}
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
  const { label, options = [] } = editor.tool.value;
  const { hasFloors } = editor.editing;
  const isStamping = editor.tileBrush.isStamping && editor.brush.mode.value !== "erase";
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
      {options.includes("mode") && <TileBrushOptions app={app} />}
      {options.includes("slope") && <SlopeOptions app={app} />}
      {options.includes("size") && !isStamping && (
        <Stepper
          label="Size"
          value={editor.brush.size.value}
          min={1}
          max={MAX_BRUSH_SIZE}
          onChange={setter(editor.brush.size)}
        />
      )}
      {hasFloors && options.includes("height") && (
        <Stepper
          label="Height"
          value={editor.brush.height.value}
          min={1}
          max={64}
          onChange={setter(editor.brush.height)}
        />
      )}
      {hasFloors && options.includes("turn") && (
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
      {options.includes("storey") && <StoreyOptions app={app} />}
      {options.includes("selection") && <SelectionOptions app={app} />}
      {options.includes("entities") && <EntityOptions app={app} />}
    </div>
  );
}

function SelectionOptions({ app }: PanelProps): VNode {
  const { selection, editing } = app.editor;
  const [box, isPasting] = [selection.box.value, selection.isPasting.value];
  return (
    <>
      <div>
        <CommandButton app={app} command={COMMANDS.copy} icon={Copy} />
        <CommandButton app={app} command={COMMANDS.paste} icon={ClipboardPaste} pressed={isPasting} />
        <CommandButton
          app={app}
          command={COMMANDS.turn}
          label={editing.hasFloors ? "Turn" : "Turn the selection"}
          icon={RotateCw}
          disabled={!box && !isPasting}
        />
        <CommandButton app={app} command={COMMANDS.mirrorX} icon={CaretsToAxisDashedVertical} />
        <CommandButton app={app} command={COMMANDS.mirrorZ} icon={CaretsToAxisDashedHorizontal} />
        {app.editor.tiles.chosenTileset && <CommandButton app={app} command={TILE_COMMANDS.grab} icon={Stamp} />}
        <CommandButton app={app} command={COMMANDS.delete} icon={Trash2} />
      </div>
      {box && editing.hasFloors && (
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
