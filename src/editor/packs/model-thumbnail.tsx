import type { VNode } from "preact";
import { useEffect, useReducer, useRef } from "preact/hooks";
import { Group, Mesh } from "three";
import type { TileModel } from "../../assets/kits/tile-model.ts";
import { getOrInsert, oneAtATime } from "../../base/collections.ts";
import type { Turn } from "../../base/space.ts";
import type { Material } from "../../geometry/material.ts";
import type { Mesh as Triangles } from "../../geometry/triangle.ts";
import { surfacesOfMesh } from "../../mesh/whole-mesh.ts";
import { Materials, toGeometry } from "../../render/three/convert.ts";
import { decodeTextures } from "../../render/three/textures.ts";
import { closeUp } from "../3d/drawing/thumbnails.ts";

/** The pictures of each mesh as data URLs, by their turn and size. */
const drawn = new WeakMap<Triangles, Map<string, string>>();
/** Materials are kept from one picture to the next, or each picture would compile their shaders again. */
const materials = new WeakMap<Material, Materials>();
const inTurn = oneAtATime();

/** A transparent pixel, which holds the place of a picture that is not drawn yet. */
const BLANK = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='1' height='1'/%3E";

async function draw(triangles: Triangles, turn: Turn, pixels: number): Promise<void> {
  const pictures = getOrInsert(drawn, triangles, () => new Map());
  if (pictures.has(`${turn} ${pixels}`)) return;
  await decodeTextures(triangles);
  // Each picture is a task of its own, so that the page answers between two of them.
  await new Promise((resolve) => setTimeout(resolve));
  const meshes = surfacesOfMesh(triangles).map(
    (surface) =>
      new Mesh(toGeometry(surface), getOrInsert(materials, surface.material, () => new Materials()).of(surface)),
  );
  const model = new Group().rotateY((-turn * Math.PI) / 2);
  pictures.set(`${turn} ${pixels}`, meshes.length > 0 ? closeUp(model.add(...meshes), pixels) : BLANK);
  for (const { geometry } of meshes) geometry.dispose();
}

interface ModelThumbnailProps {
  model: Pick<TileModel, "mesh">;
  turn?: Turn;
  /** The size at which it is drawn. The page's style gives the size at which it is shown. */
  pixels?: number;
}

/** A square picture of a model from the south, in an `img`. It is drawn once, when it first scrolls into view. */
export function ModelThumbnail({ model: { mesh }, turn = 0, pixels = 144 }: ModelThumbnailProps): VNode {
  const image = useRef<HTMLImageElement>(null);
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const picture = drawn.get(mesh)?.get(`${turn} ${pixels}`);
  useEffect(() => {
    if (picture || !image.current) return;
    let isInView = false;
    const observer = new IntersectionObserver((entries) => {
      isInView = entries.at(-1)?.isIntersecting === true;
      if (isInView) void inTurn(async () => isInView && draw(mesh, turn, pixels).then(redraw));
    });
    observer.observe(image.current);
    return () => {
      isInView = false;
      observer.disconnect();
    };
  }, [mesh, turn, pixels, picture]);
  return <img ref={image} src={picture ?? BLANK} alt="" draggable={false} aria-busy={!picture} />;
}
