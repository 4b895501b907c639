import { Plus } from "lucide-preact";
import type { CSSProperties, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { listProjectFolder } from "../server/requests.ts";
import { type MapSide, overlapOf, SIDES, stripBeside } from "./layout.ts";
import { LevelButton, LevelPicture, type MapProps } from "./level-button.tsx";
import { LinkArrows } from "./link-arrows.tsx";
import type { MapCamera } from "./map-camera.ts";
import { pressMap, turnWheel } from "./map-input.ts";
import type { PlacedLevel } from "./map-state.ts";
import { addLevelBeside, STRIP_DEPTH } from "./world-edits.ts";

const SIDE_NAMES = {
  "3d": ["to the west", "to the north", "to the east", "to the south"],
  "2d": ["to the left", "above", "to the right", "below"],
};

const inPixels = (box: Record<string, number>): CSSProperties =>
  Object.fromEntries(Object.entries(box).map(([side, pixels]) => [side, `${pixels}px`]));

/** The grid's lines lie a power of two cells apart, and between 32 and 64 pixels. */
function gridOf(camera: MapCamera): CSSProperties {
  const cells = 2 ** Math.max(0, Math.ceil(Math.log2(32 / camera.cell[0])));
  const [width, height] = camera.cell.map((side) => side * cells);
  const [x, y] = camera.toPixels([0, 0]);
  return { backgroundSize: `${width}px ${height}px`, backgroundPosition: `${x % width}px ${y % height}px` };
}

/** The map itself: the levels that have a place, and all that is drawn over them. */
export function MapSurface({ app, state }: MapProps): VNode {
  const { camera, selected } = state;
  const surface = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = surface.current as HTMLDivElement;
    let isFramed = false;
    const observer = new ResizeObserver(() => {
      camera.size.value = [element.clientWidth, element.clientHeight];
      if (!isFramed) {
        state.frameAll();
        element.focus();
      }
      isFramed = true;
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [state, camera]);

  const [placed, drag] = [state.placed.value, state.drag.value];
  const chosen = placed.find(({ level }) => level === selected);
  return (
    <div
      ref={surface}
      class="map"
      role="application"
      aria-label="Map"
      tabIndex={-1}
      style={gridOf(camera)}
      onPointerDown={(event) => pressMap(state, event)}
      onWheel={(event) => turnWheel(state, event)}
      onContextMenu={(event) => event.preventDefault()}
    >
      {placed.map(({ level, place, rect }) => (
        <LevelButton key={level.file} state={state} level={level} style={inPixels(camera.boxOf(rect))}>
          <LevelPicture app={app} level={level} />
          <span class="name">
            {level.name}
            {place[1] !== 0 && <small>{` ${place[1] > 0 ? "↑" : "↓"}${Math.abs(place[1])}`}</small>}
          </span>
        </LevelButton>
      ))}
      {state.overlaps.value.map(({ levels, rect }) => (
        <div key={String(levels.map(({ file }) => file))} class="overlap" style={inPixels(camera.boxOf(rect))} />
      ))}
      {drag?.guides.map((guide, index) => (
        <div key={index} class="guide" style={inPixels(camera.boxOf(guide))} />
      ))}
      <LinkArrows state={state} />
      {chosen &&
        !drag &&
        SIDES.map((side) => <AddButton key={side} app={app} state={state} beside={chosen} side={side} />)}
      {placed.length === 0 && (
        <p class="hint">
          <b>Drag a level here from the tray</b>
          Levels that touch are neighbours: each shows beyond the other's edge, and the player walks across.
        </p>
      )}
    </div>
  );
}

/** It is offered on each side of the selected level that has room for another. */
function AddButton({ app, state, beside, side }: MapProps & { beside: PlacedLevel; side: MapSide }): VNode | null {
  const strip = stripBeside(beside.rect, side, STRIP_DEPTH);
  if (state.placed.value.some(({ rect }) => overlapOf(rect, strip))) return null;
  const { left, top, width, height } = state.camera.boxOf(stripBeside(beside.rect, side, 0));
  const add = async (): Promise<void> => {
    // That takes the button away at once, so that a double click adds one level.
    state.select(undefined);
    addLevelBeside(app.editor, beside.level, side, await listProjectFolder(app.session.online.value));
    state.select(app.editor.level);
  };
  const label = `Add a level ${SIDE_NAMES[beside.level.kind][side]}`;
  return (
    <button
      type="button"
      class={`add side-${side}`}
      aria-label={label}
      title={label}
      style={inPixels({ left: left + width / 2, top: top + height / 2 })}
      onClick={add}
    >
      <Plus size={15} aria-hidden="true" />
    </button>
  );
}
