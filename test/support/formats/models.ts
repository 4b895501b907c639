import { Document, NodeIO } from "@gltf-transform/core";

const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

/** The bounds of a slice of a 4 x 4 atlas in the tile map, less an inset that is given in slices. */
export function inSlice(slice, inset = 0.25, [columns, rows] = [4, 4]) {
  const [x, y] = [slice % columns, Math.floor(slice / columns)];
  return [(x + inset) / columns, (y + inset) / rows, (x + 1 - inset) / columns, (y + 1 - inset) / rows];
}

/**
 * Writes objects made of upright quads that face +Z. A quad is `size` metres from `at`, its tile UVs fill the bounds
 * `tile`, and its scale map runs to `scale`. An object may be a copy `of` another, by name, and have `children`.
 */
export async function writeModel(path, objects) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, values, Type = Float32Array) =>
    document.createAccessor().setType(type).setArray(new Type(values)).setBuffer(buffer);
  const meshes = {};

  function meshOf({ name, quads, maps = 4, normals = true, alpha }) {
    const each = (valueAt) => quads.flatMap((quad) => CORNERS.flatMap(([x, y]) => valueAt(quad, x, y)));
    const uvs = [
      each((_, x, y) => [0.1 + x * 0.3, 0.7 - y * 0.2]),
      each((_, x, y) => [0.9 - y * 0.4, 0.2 + x * 0.6]),
      each(({ scale = [0.25, 0.25] }, x, y) => [x * scale[0], (1 - y) * scale[1]]),
      each(({ tile: [left, top, right, bottom] = inSlice(0) }, x, y) => [x ? right : left, y ? top : bottom]),
    ];
    const positions = each(({ at = [0, 0], size = [1, 1] }, x, y) => [at[0] + x * size[0], at[1] + y * size[1], 0]);
    const indices = quads.flatMap((_, quad) => [0, 1, 2, 0, 2, 3].map((corner) => quad * 4 + corner));
    const primitive = document.createPrimitive().setIndices(accessor("SCALAR", indices, Uint16Array));
    const set = (semantic, type, values) => primitive.setAttribute(semantic, accessor(type, values));
    set("POSITION", "VEC3", positions);
    if (normals)
      set(
        "NORMAL",
        "VEC3",
        each(() => [0, 0, 1]),
      );
    if (quads.some(({ color }) => color))
      set(
        "COLOR_0",
        "VEC3",
        each(({ color = [1, 1, 1] }) => color),
      );
    for (const [map, values] of uvs.slice(0, maps).entries()) set(`TEXCOORD_${map}`, "VEC2", values);
    const material = document
      .createMaterial("own")
      .setBaseColorFactor([0, 0.5, 0, alpha ?? 1])
      .setMetallicFactor(0);
    return document
      .createMesh(name)
      .addPrimitive(primitive.setMaterial(material.setAlphaMode(alpha ? "BLEND" : "OPAQUE")));
  }

  function nodeOf(object) {
    const {
      name,
      of,
      quads,
      children = [],
      translation = [0, 0, 0],
      rotation = [0, 0, 0, 1],
      scale = [1, 1, 1],
    } = object;
    meshes[name] = quads ? meshOf(object) : meshes[of];
    const node = document.createNode(name).setTranslation(translation).setRotation(rotation).setScale(scale);
    for (const child of children) node.addChild(nodeOf(child));
    return node.setMesh(meshes[name] ?? null);
  }

  const scene = document.createScene();
  for (const object of objects) scene.addChild(nodeOf(object));
  document.getRoot().setDefaultScene(scene);
  await new NodeIO().write(path, document);
  return path;
}
