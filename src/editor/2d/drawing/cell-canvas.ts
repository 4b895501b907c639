export const FONT = "Inter, system-ui, sans-serif";
export const OUTLINE_COLOUR = "#10131a";

/** Fills an SVG path, with a dark edge that shows on any ground. */
export function drawSymbol(context: CanvasRenderingContext2D, path: string, colour: string): void {
  const shape = new Path2D(path);
  Object.assign(context, { strokeStyle: OUTLINE_COLOUR, lineWidth: 1.5, lineJoin: "round" }).stroke(shape);
  Object.assign(context, { fillStyle: colour }).fill(shape);
}
