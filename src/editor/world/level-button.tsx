import type { ComponentChildren, CSSProperties, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Level } from "../../model/level.ts";
import { environmentOf } from "../../model/settings/environment.ts";
import type { PanelProps } from "../app.ts";
import { openLevel, pressLevel } from "./map-input.ts";
import type { MapState } from "./map-state.ts";
import { pictureOf } from "./pictures/level-pictures.ts";

export interface MapProps extends PanelProps {
  state: MapState;
}

/** What shows where a level has no cells. It is a class of the picture. */
function backdropOf(level: Level): string {
  const { sky, sea } = environmentOf(level.kind, level.environment);
  if (sea) return "sea";
  return sky && level.kind === "2d" && level.view === "side" ? "sky" : "dark";
}

/** A level has one picture, which moves between the map and the tray with it. */
export function LevelPicture({ app, level }: PanelProps & { level: Level }): VNode {
  const holder = useRef<HTMLSpanElement>(null);
  const canvases = pictureOf(app, level);
  useLayoutEffect(() => holder.current?.replaceChildren(...(canvases ?? [])), [canvases]);
  return <span ref={holder} class={`picture ${canvases ? backdropOf(level) : "empty"}`} />;
}

interface ButtonProps {
  state: MapState;
  level: Level;
  class?: string;
  style?: CSSProperties;
  children: ComponentChildren;
}

/** A level on the map or in the tray. It is selected by a click, dragged, and opened by a double click or Enter. */
export function LevelButton({ state, level, class: kind = "", style, children }: ButtonProps): VNode {
  const isDragged = state.drag.value?.level === level;
  return (
    <button
      type="button"
      class={`level ${kind} ${isDragged ? "dragged" : ""} ${level === state.editor.level ? "open" : ""}`}
      style={style}
      aria-label={level.name}
      aria-current={level === state.selected}
      onPointerDown={(event) => pressLevel(state, level, event)}
      onFocus={() => state.select(level)}
      onDblClick={() => openLevel(state, level)}
      onKeyDown={(event) => event.key === "Enter" && [event.preventDefault(), openLevel(state, level)]}
    >
      {children}
    </button>
  );
}
