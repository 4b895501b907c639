import type { VNode } from "preact";
import type { Vec2 } from "../../base/space.ts";
import type { LevelLink, LinkEnd } from "./level-links.ts";
import type { MapState } from "./map-state.ts";

/** The radius of the dot at an arrow's tail, and the length of its head, in pixels. */
const [DOT, HEAD] = [3.5, 10];
/** A door to a level that is not on the map is labelled if its own level is this many pixels wide, or is selected. */
const ROOM_FOR_LABELS = 260;

/** An arrow bends to its left, so that the way there and the way back do not cover each other. */
function Arrow({ from, to }: { from: Vec2; to: Vec2 }): VNode {
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  const bend = Math.min(0.22, 70 / Math.hypot(across, down));
  const control = [from[0] + across / 2 + down * bend, from[1] + down / 2 - across * bend];
  const angle = Math.atan2(to[1] - control[1], to[0] - control[0]);
  const before = (length: number, turn = 0): string =>
    `${to[0] - length * Math.cos(angle + turn)} ${to[1] - length * Math.sin(angle + turn)}`;
  const curve = `M${from.join(" ")} Q${control.join(" ")} ${before(DOT + HEAD * 0.8)}`;
  return (
    <>
      <path class="edge" d={curve} />
      <path class="line" d={curve} />
      <path class="head" d={`M${before(DOT)} L${before(DOT + HEAD, 0.36)} L${before(DOT + HEAD, -0.36)} Z`} />
    </>
  );
}

/** Draws the doors between levels, and more faintly any other references between them. */
export function LinkArrows({ state }: { state: MapState }): VNode {
  const { camera, selected } = state;
  const placed = new Map(state.placed.value.map((each) => [each.level, each]));
  /** A target that is missing is pointed at by the middle of its level. */
  const pixelOf = ({ level, at }: LinkEnd): Vec2 | undefined => {
    const { place, rect } = placed.get(level) ?? {};
    if (!place || !rect) return undefined;
    return camera.toPixels(
      at ? [place[0] + at[0], place[2] + at[1]] : [(rect[0] + rect[2]) / 2, (rect[1] + rect[3]) / 2],
    );
  };
  const draw = (link: LevelLink): VNode | null => {
    const [from, to] = [pixelOf(link.from), pixelOf(link.to)];
    const own = placed.get(link.from.level);
    if (!from || !own) return null;
    const isNear = link.from.level === selected || link.to.level === selected;
    const isLabelled = !to && link.isDoor && (isNear || camera.boxOf(own.rect).width >= ROOM_FOR_LABELS);
    return (
      <g
        key={link.index}
        class={`${link.isDoor ? "door" : "reference"} ${link.to.at ? "" : "broken"} ${isNear ? "near" : ""}`}
      >
        {to && <Arrow from={from} to={to} />}
        <circle cx={from[0]} cy={from[1]} r={DOT} />
        {isLabelled && (
          <foreignObject x={from[0] + 7} y={from[1] - 9} width={160} height={18}>
            <span>→ {link.to.level.name}</span>
          </foreignObject>
        )}
      </g>
    );
  };
  return (
    <svg class="links" aria-hidden="true">
      {state.links.value.map(draw)}
    </svg>
  );
}
