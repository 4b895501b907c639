import { type Kit, materialsIn } from "../../assets/kits/kit.ts";
import type { Image } from "../../base/files.ts";
import type { Material, Texture } from "../../geometry/material.ts";
import type { Mesh } from "../../geometry/triangle.ts";
import { vertex } from "../../geometry/vertex.ts";
import { DEFAULT_CELL_SIZE } from "../../model/project.ts";
import { cardsOf, layOutSheet, PICTURE_SIZE } from "../../render/pictures/contact-sheet.ts";
import { renderMesh, viewBoundsOf } from "../../render/pictures/render.ts";
import { decodeImage } from "../image.ts";

/** Decodes the textures that pictures of a kit show, each only once. A broken texture rejects with a `ProblemError`. */
export async function texturePixels(kit: Kit): Promise<(texture: Texture) => Image | undefined> {
  const pixels = new Map<Uint8Array, Image>();
  for (const { textures } of materialsIn(kit)) {
    for (const texture of [textures?.color, textures?.emissive]) {
      if (!texture || pixels.has(texture.bytes)) continue;
      pixels.set(texture.bytes, await decodeImage(texture.name, texture.bytes));
    }
  }
  return (texture) => pixels.get(texture.bytes);
}

const FLOOR: Material = { name: "floor", color: [1, 1, 1, 0.12], roughness: 1, metallic: 0 };

/**
 * A faint square under the cell shows which sides a shape reaches. It lies just below the floor, so that a flat tile
 * hides it.
 */
function floor(): Mesh {
  const corner = (x: number, z: number): readonly number[] => vertex([x, -0.002, z], [0, 1, 0]);
  return [
    { material: FLOOR, corners: [corner(0, 0), corner(0, 1), corner(1, 1)] },
    { material: FLOOR, corners: [corner(0, 0), corner(1, 1), corner(1, 0)] },
  ];
}

/** Draws a PNG that shows the kit's shape for every mask, all at the same scale and with north facing away. */
export async function contactSheet(kit: Kit, title: string, unclear: readonly string[] = []): Promise<Uint8Array> {
  const { default: sharp } = await import("sharp");
  const cards = cardsOf(kit, unclear);
  const { svg, places } = layOutSheet(cards, title);
  const options = {
    size: PICTURE_SIZE,
    cellSize: kit.cellSize ?? DEFAULT_CELL_SIZE,
    view: "angled",
    pixelsOf: await texturePixels(kit),
    bounds: viewBoundsOf(cards.map((card) => card.mesh)),
  } as const;
  const pictures = cards.flatMap(({ state, mesh }, index) => {
    if (state === "missing") return [];
    const { width, height, data } = renderMesh([...mesh, ...floor()], options);
    const [left, top] = places[index];
    return { input: Buffer.from(data), raw: { width, height, channels: 4 as const }, left, top };
  });
  return sharp(Buffer.from(svg)).composite(pictures).png().toBuffer();
}
