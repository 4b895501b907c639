import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Vec2 } from "../../base/space.ts";

interface DrawingProps {
  /** The size in CSS pixels. */
  size: Vec2;
  /** The picture is drawn again when any of these changes. */
  inputs: readonly unknown[];
  /** Draws the picture on an empty canvas, which has the screen's own pixels. */
  draw(context: CanvasRenderingContext2D): void;
}

/** A picture that a panel draws for itself. */
export function Drawing({ size, inputs, draw }: DrawingProps): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const context = canvas.current?.getContext("2d");
    if (!context) return;
    [context.canvas.width, context.canvas.height] = size.map((side) =>
      Math.max(1, Math.round(side * devicePixelRatio)),
    );
    draw(context);
  }, [...size, ...inputs]);
  return <canvas ref={canvas} style={{ width: `${size[0]}px`, height: `${size[1]}px` }} />;
}
