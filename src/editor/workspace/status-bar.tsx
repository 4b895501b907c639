import type { VNode } from "preact";
import { counted } from "../../base/problem.ts";
import { to2D } from "../../base/space.ts";
import { TOOLS } from "./tool-list.ts";
import type { PanelProps } from "../ui/controls.tsx";
import { ProblemList } from "../problems/problem-list.tsx";

const PLAY_HINT = "WASD walks, Space jumps, Shift runs, dragging looks around. Escape returns.";
const FLAT_PLAY_HINT = "The arrow keys or WASD walk, Shift runs, and C shows colliders. Escape returns.";
const DECK_HINT = "Start a bridge at its bank, and it takes that land's height. The right button erases.";

export function StatusBar({ app }: PanelProps): VNode {
  const { editor } = app;
  const tool = TOOLS[editor.tool.value];
  const isDeck = editor.tiles.isWalkable && editor.defaultLayers.areInUse && editor.tiles.chosenTerrain?.role === "deck";
  const flatHint = isDeck && tool.options?.includes("mode") && editor.brush.mode.value === "add" ? DECK_HINT : tool.flatHint;
  const hint = editor.selection.isPasting.value
    ? "Click to paste. R turns. Escape cancels."
    : (editor.isFlat && flatHint) || tool.hint;
  return (
    <footer class="status">
      <p class="grow">{isPlaying.value ? (editor.isFlat ? FLAT_PLAY_HINT : PLAY_HINT) : hint}</p>
      {editor.isFlat && isPlaying.value ? <FigureLevel app={app} /> : <PointedAt app={app} />}
      {editor.isFlat ? <FlatCounts app={app} /> : <Counts app={app} />}
      <ProblemList app={app} />
    </footer>
  );
}

function PointedAt({ app: { editor, mouse } }: PanelProps): VNode {
  const over = mouse.over.value;
  const family = over?.hit?.layer.get(over.at)?.family ?? (editor.isFlat ? "" : "grid");
  return <p>{over && `${family} (${(editor.isFlat ? to2D(over.at) : over.at).join(", ")})`}</p>;
}

function FigureLevel({ app: { flat } }: PanelProps): VNode {
  const level = flat.figureLevel.value;
  return <output aria-label="Walking on">{level === 0 ? "On land" : `On a deck of level ${level}`}</output>;
}

function FlatCounts({ app: { flat } }: PanelProps): VNode {
  const { cells, parts } = flat.counts.value;
  return (
    <p class="counts">
      <span>{counted(cells, "cell")}</span>
      <span>{counted(parts, "part")}</span>
    </p>
  );
}

function Counts({ app: { viewport } }: PanelProps): VNode {
  const { cells, triangles, drawCalls, waiting } = viewport.counts.value;
  return (
    <p
      class="counts"
      title="Draw calls are those of an export to Godot. It has somewhat fewer triangles, since it merges over whole chunks."
    >
      {waiting > 0 && <b>Meshing: {waiting.toLocaleString("en")} to go</b>}
      <span>{counted(cells, "cell")}</span>
      <span>{counted(triangles, "triangle")}</span>
      <span>{counted(drawCalls, "draw call")}</span>
    </p>
  );
}
