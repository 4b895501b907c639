import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Vec2 } from "../../base/space.ts";
import { TileImages } from "../2d/drawing/tile-images.ts";
import type { Editor } from "../core/editor.ts";

interface DrawingProps {
  /** In CSS pixels. */
  size: Vec2;
  /** It is drawn again when any of these changes. */
  inputs: readonly unknown[];
  /** Is given an empty canvas with the screen's own pixels. */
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

/** What decides how icons and art look. */
export const artInputsOf = ({ project, sheets }: Editor): unknown[] => [project.parts, project.tileSize, sheets.revision];

export function RuleIcon({ editor, kind, size }: { editor: Editor; kind: string; size: number }): VNode {
  const [width, height] = editor.tiles.tileSize.map((side) => (side * size) / Math.max(...editor.tiles.tileSize));
  const draw = (context: CanvasRenderingContext2D): void =>
    context.drawImage(new TileImages(editor, [context.canvas.width, context.canvas.height]).icon(kind), 0, 0);
  return <Drawing size={[width, height]} inputs={[kind, ...artInputsOf(editor)]} draw={draw} />;
}
