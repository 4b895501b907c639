const PIXELS_IN: Record<string, number> = { in: 96, cm: 96 / 2.54, mm: 96 / 25.4, pt: 96 / 72, pc: 16 };

const SVG_TAG = /<svg\s[^<>]*>/g;
const PRINTED_SIZE = /(\s(?:width|height)\s*=\s*["']\s*)([\d.]+)(in|cm|mm|pt|pc)/g;

/**
 * Converts an SVG's size from millimetres or the like to pixels. Godot and browsers count 96 pixels to the inch but
 * sharp counts 72, so they would disagree on where a region lies. sharp's `density` option does not help, since it
 * scales sizes in pixels too.
 */
export function sizedInPixels(svg: Uint8Array): Uint8Array {
  const text = new TextDecoder().decode(svg);
  const sized = text.replace(SVG_TAG, (tag) =>
    tag.replace(PRINTED_SIZE, (_, key: string, size: string, unit: string) => key + Number(size) * PIXELS_IN[unit]),
  );
  return sized === text ? svg : new TextEncoder().encode(sized);
}
