import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Vec2 } from "../../base/space.ts";
import type { TileCollider } from "../../model/tiles/tileset.ts";
import { type ChosenTiles, pictureSize } from "./chosen-tiles.ts";
import { scaleToFit, TilePicture } from "./tile-picture.tsx";

const LARGE_SIDE = 256;
/** The radius of a corner's handle, in CSS pixels. */
const HANDLE = 6;

interface EditorProps {
  chosen: ChosenTiles;
  polygons: readonly TileCollider[];
  onChange(polygons: TileCollider[]): void;
}

type Handle = [polygon: number, corner: number];

const isSame = (a: Vec2 | undefined, b: Vec2 | undefined): boolean => String(a) === String(b);

/**
 * A tile with polygons that are drawn and reshaped with the mouse. Corners lie on whole pixels. A drag, or the drawing of
 * a whole polygon, is one change.
 */
export function PolygonEditor({ chosen, polygons, onChange }: EditorProps): VNode {
  const size = pictureSize(chosen.first);
  const radius = HANDLE / scaleToFit(size, LARGE_SIDE);
  /** The polygons as a drag has them, and the corners of the one that is being drawn. */
  const dragged = useSignal<{ handle: Handle; polygons: TileCollider[] } | undefined>(undefined);
  const drawn = useSignal<Vec2[]>([]);
  const pointed = useSignal<Vec2 | undefined>(undefined);
  const shown = dragged.value?.polygons ?? polygons;

  const isDrawing = drawn.value.length > 0;
  useLayoutEffect(() => {
    if (!isDrawing) return undefined;
    // Escape gives the polygon up, and would otherwise close the dialog.
    const giveUp = (event: KeyboardEvent): void => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      drawn.value = [];
    };
    addEventListener("keydown", giveUp);
    return () => removeEventListener("keydown", giveUp);
  }, [isDrawing, drawn]);

  const placeOf = ({ clientX, clientY }: PointerEvent, overlay: Element): Vec2 => {
    const { left, top, width, height } = overlay.getBoundingClientRect();
    const [x, y] = [(clientX - left) / width, (clientY - top) / height].map((share, axis) =>
      Math.round(Math.min(Math.max(share, 0), 1) * size[axis]),
    );
    return [x, y];
  };
  const withPoints = (all: readonly TileCollider[], index: number, points: readonly Vec2[]): TileCollider[] =>
    points.length < 3 ? all.toSpliced(index, 1) : all.with(index, { ...all[index], points });
  const grab = (event: PointerEvent, handle: Handle, points: readonly Vec2[]): void => {
    if (event.button !== 0 || isDrawing) return;
    event.stopPropagation();
    (event.target as SVGElement).ownerSVGElement?.setPointerCapture(event.pointerId);
    dragged.value = { handle, polygons: withPoints(polygons, handle[0], points) };
  };
  const move = (at: Vec2): void => {
    pointed.value = at;
    if (!dragged.value) return;
    const { handle, polygons: all } = dragged.value;
    dragged.value = { handle, polygons: withPoints(all, handle[0], all[handle[0]].points.with(handle[1], at)) };
  };
  const release = (): void => {
    if (!dragged.value) return;
    const { handle, polygons: all } = dragged.value;
    // A corner that is dropped on its neighbour joins it.
    const points = all[handle[0]].points.filter((point, index, list) => !isSame(point, list.at(index - 1)));
    dragged.value = undefined;
    if (String(points) !== String(polygons[handle[0]].points)) onChange(withPoints(all, handle[0], points));
  };
  const addCorner = (at: Vec2): void => {
    const points = drawn.value;
    const isNear = ([x, y]: Vec2): boolean => Math.hypot(x - at[0], y - at[1]) <= radius;
    const ends = points.length > 0 && (isNear(points[0]) || isNear(points[points.length - 1]));
    if (!ends) drawn.value = [...points, at];
    else if (points.length >= 3) {
      drawn.value = [];
      onChange([...polygons, { points }]);
    }
  };
  const remove = (event: MouseEvent, [index, corner]: Handle): void => {
    event.preventDefault();
    if (!isDrawing) onChange(withPoints(polygons, index, polygons[index].points.toSpliced(corner, 1)));
  };

  return (
    <TilePicture
      chosen={chosen}
      side={LARGE_SIDE}
      overlayProps={{
        class: "polygons editable",
        onPointerDown: (event) => event.button === 0 && addCorner(placeOf(event, event.currentTarget)),
        onPointerMove: (event) => move(placeOf(event, event.currentTarget)),
        onPointerUp: release,
        onContextMenu(event) {
          event.preventDefault();
          drawn.value = drawn.value.slice(0, -1);
        },
      }}
    >
      {/* The margin lets a click just outside the tile land on its edge. */}
      <rect class="margin" x={-2 * radius} y={-2 * radius} width={size[0] + 4 * radius} height={size[1] + 4 * radius} />
      {shown.map(({ points, oneWay }, index) => (
        <g key={index} class={oneWay ? "one-way" : ""}>
          <polygon points={points.join(" ")} />
          {points.map(([x, y], corner) => {
            const [nextX, nextY] = points[(corner + 1) % points.length];
            const middle: Vec2 = [Math.round((x + nextX) / 2), Math.round((y + nextY) / 2)];
            const withMiddle = points.toSpliced(corner + 1, 0, middle);
            return (
              Math.hypot(nextX - x, nextY - y) > 4 * radius && (
                <circle
                  key={corner}
                  class="middle"
                  cx={(x + nextX) / 2}
                  cy={(y + nextY) / 2}
                  r={0.7 * radius}
                  onPointerDown={(event) => grab(event, [index, corner + 1], withMiddle)}
                />
              )
            );
          })}
          {points.map(([x, y], corner) => (
            // biome-ignore lint/a11y/noStaticElementInteractions: the presets and the tracer make polygons without a mouse
            <circle
              key={corner}
              cx={x}
              cy={y}
              r={radius}
              onPointerDown={(event) => grab(event, [index, corner], points)}
              onContextMenu={(event) => remove(event, [index, corner])}
            />
          ))}
        </g>
      ))}
      {isDrawing && (
        <g class="drawn">
          <polyline points={[...drawn.value, pointed.value ?? drawn.value[0]].join(" ")} />
          {drawn.value.map(([x, y], corner) => (
            <circle key={corner} cx={x} cy={y} r={corner === 0 ? radius : 0.7 * radius} />
          ))}
        </g>
      )}
    </TilePicture>
  );
}
