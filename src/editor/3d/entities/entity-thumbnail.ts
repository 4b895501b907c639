import { type Signal, signal } from "@preact/signals";
import { Group, Mesh } from "three";
import { getOrInsert } from "../../../base/collections.ts";
import type { Mesh as Triangles } from "../../../geometry/triangle.ts";
import { Look } from "../../../render/three/look.ts";
import { decodeTextures } from "../../../render/three/textures.ts";
import type { EntityDefinition } from "../../../resolve/entities/definitions.ts";
import { modelThumbnail } from "../drawing/thumbnails.ts";

const drawn = new WeakMap<Triangles, Signal<string | undefined>>();

async function draw(triangles: Triangles): Promise<string> {
  await decodeTextures(triangles);
  const look = new Look(triangles);
  const picture = modelThumbnail(new Group().add(...look.parts.map((part) => new Mesh(part.geometry, part.material))));
  look.dispose();
  return picture;
}

/** A picture of a type's scene. It is drawn once its textures are decoded, and a component that asked is then redrawn. */
export function entityThumbnail({ gameScene }: EntityDefinition): string | undefined {
  const triangles = gameScene?.look.mesh;
  if (!triangles?.length) return undefined;
  return getOrInsert(drawn, triangles, () => {
    const picture = signal<string | undefined>(undefined);
    void draw(triangles).then((url) => Object.assign(picture, { value: url }));
    return picture;
  }).value;
}
