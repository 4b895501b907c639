import { Redo2, Scan, TriangleAlert, Undo2, ZoomIn, ZoomOut } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { counted } from "../../base/problem.ts";
import type { LevelKind } from "../../model/level.ts";
import type { PanelProps } from "../app.ts";
import { CommandButton } from "../input/command-button.tsx";
import { COMMANDS } from "../input/commands.ts";
import { IconButton, Pages } from "../ui/controls.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { modals } from "../ui/notice-list.tsx";
import { closeDialog } from "../ui/open-dialog.ts";
import { sizeOf } from "./layout.ts";
import { LevelButton, LevelPicture, type MapProps } from "./level-button.tsx";
import { mapRectOf } from "./level-extents.ts";
import { LevelPanel } from "./level-panel.tsx";
import { pressKey } from "./map-input.ts";
import { MapState } from "./map-state.ts";
import { MapSurface } from "./map-surface.tsx";
import { stopPainting } from "./pictures/level-pictures.ts";

const HELP = [
  ["Drag a level", "move it; Alt frees it"],
  ["Double click", "open it"],
  ["Arrow keys", "move it by a cell"],
  ["Drag, scroll, F", "pan, zoom, see all"],
];

/** Shows where the levels lie next to one another, and lets them be dragged into place. */
export function WorldMap({ app }: PanelProps): VNode {
  const state = useMemo(() => new MapState(app.editor), [app]);
  useEffect(() => {
    // The keys are the window's, since the button that has the focus may go away. They rest under another dialog.
    const onKey = (event: KeyboardEvent): unknown => modals.peek().length === 1 && pressKey(state, event);
    window.addEventListener("keydown", onKey);
    return () => {
      window.removeEventListener("keydown", onKey);
      stopPainting();
    };
  }, [state]);
  const { selected } = state;
  return (
    <Dialog title="World map" kind="full" tools={<MapTools app={app} state={state} />} onClose={closeDialog}>
      <MapSurface app={app} state={state} />
      <Tray app={app} state={state} />
      <section class="panel" aria-label="Selected level">
        {selected ? (
          <LevelPanel key={selected.file} state={state} level={selected} />
        ) : (
          <small>Click a level to see its place.</small>
        )}
        <dl>
          {HELP.map(([input, action]) => (
            <div key={input}>
              <dt>{input}</dt>
              <dd>{action}</dd>
            </div>
          ))}
        </dl>
      </section>
    </Dialog>
  );
}

function MapTools({ app, state }: MapProps): VNode {
  const { project, document } = app.editor;
  const isMixed = project.levels.some(({ kind }) => kind !== state.kind.value);
  const shownKind = {
    get value() {
      return state.kind.value;
    },
    set value(kind: LevelKind) {
      state.showKind(kind);
    },
  };
  const [overlap, ...others] = state.overlaps.value;
  return (
    <>
      {isMixed && <Pages label="Kind of level" pages={{ "3d": "3D", "2d": "2D" }} chosen={shownKind} />}
      <span class="grow" />
      {overlap && (
        <IconButton
          label={counted(others.length + 1, "overlap")}
          tip="Show the first"
          icon={TriangleAlert}
          wide
          class="danger"
          onClick={() => state.select(overlap.levels[1])}
        />
      )}
      <CommandButton app={app} command={COMMANDS.undo} icon={Undo2} disabled={!document.lastStep} />
      <CommandButton app={app} command={COMMANDS.redo} icon={Redo2} disabled={!document.nextStep} />
      <hr />
      <IconButton label="Zoom out" tip="Zoom out  (-)" icon={ZoomOut} onClick={() => state.camera.zoom(0.8)} />
      <IconButton label="Zoom in" tip="Zoom in  (+)" icon={ZoomIn} onClick={() => state.camera.zoom(1.25)} />
      <IconButton label="See all" tip="See all  (F)" icon={Scan} onClick={() => state.frameAll()} />
      <hr />
    </>
  );
}

/** The levels that have no place, such as interiors. */
function Tray({ app, state }: MapProps): VNode {
  const placed = new Set(state.placed.value.map(({ level }) => level));
  const waiting = state.levels.filter((level) => !placed.has(level));
  return (
    <section class={state.drag.value ? "tray ready" : "tray"} aria-label="Not on the map">
      <h3>Not on the map</h3>
      <div>
        {waiting.map((level) => {
          const [width, depth] = sizeOf(mapRectOf(app.editor.project, level));
          const style = { "--aspect": width / depth / state.camera.aspect.value };
          return (
            <LevelButton key={level.file} state={state} level={level} style={style}>
              <LevelPicture app={app} level={level} />
              <span class="name">{level.name}</span>
            </LevelButton>
          );
        })}
        {waiting.length === 0 && <small>Drag a level here if it has no neighbours, as an interior has none.</small>}
      </div>
    </section>
  );
}
