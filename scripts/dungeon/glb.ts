import { Document, type Material, type Node, NodeIO, type Primitive } from "@gltf-transform/core";
import { KHRLightsPunctual, KHRMaterialsUnlit } from "@gltf-transform/extensions";
import { type Color, Triangle, Vector3 } from "three";
import { getOrInsert } from "../../src/base/collections.ts";
import type { Face, Model } from "./shape.ts";

interface FlatFace extends Face {
  normal: Vector3;
}

/** Rounding hides the last digits, in which machines' sines differ. */
const rounded = (value: number): number => Math.round(value * 1e4) / 1e4 + 0;

const channelsOf = ({ r, g, b }: Color): [number, number, number] => [
  rounded(Math.min(r, 1)),
  rounded(Math.min(g, 1)),
  rounded(Math.min(b, 1)),
];

/**
 * Where a file keeps its colours. Godot's Compatibility renderer shows the vertex colours of a GLB that Godot itself imports
 * too dark, so a model that a scene uses has a material for each colour.
 */
type ColorsIn = "vertices" | "materials";

/** Writes models as the named nodes of one GLB. */
export function glbOf(models: readonly Model[], colorsIn: ColorsIn): Promise<Uint8Array> {
  const document = new Document();
  document.createBuffer();
  const materials = new Map<string, Material>();

  function materialOf({ corners: [{ color }], glows }: Face): Material {
    const name = colorsIn === "materials" ? color.getHexString() : glows ? "glow" : "dungeon";
    return getOrInsert(materials, name, () => {
      const material = document.createMaterial(name).setMetallicFactor(0).setRoughnessFactor(0.85);
      if (colorsIn === "materials") material.setBaseColorFactor([...channelsOf(color), 1]);
      if (glows)
        material.setExtension(
          KHRMaterialsUnlit.EXTENSION_NAME,
          document.createExtension(KHRMaterialsUnlit).createUnlit(),
        );
      return material;
    });
  }

  function nodeOf({ name, shape, at = [0, 0, 0], parts = [], light }: Model): Node {
    const mesh = document.createMesh(name);
    const surfaces = new Map<Material, FlatFace[]>();
    for (const face of shape.faces.flatMap(flatShaded)) getOrInsert(surfaces, materialOf(face), () => []).push(face);
    for (const [material, faces] of surfaces)
      mesh.addPrimitive(primitiveOf(document, faces, colorsIn).setMaterial(material));
    const node = document.createNode(name).setMesh(mesh);
    for (const part of parts) node.addChild(nodeOf(part));
    if (light) node.addChild(lightNode(document, `${name}_light`, light));
    return node.setTranslation([...at]);
  }

  const scene = document.createScene();
  for (const model of models) scene.addChild(nodeOf(model));
  document.getRoot().setDefaultScene(scene).getAsset().generator = "Tilewright";
  return new NodeIO().registerExtensions([KHRLightsPunctual, KHRMaterialsUnlit]).writeBinary(document);
}

function lightNode(document: Document, name: string, { at, color, energy, range }: Required<Model>["light"]): Node {
  const light = document
    .createExtension(KHRLightsPunctual)
    .createLight(name)
    .setType("point")
    .setColor(channelsOf(color))
    .setIntensity(energy)
    .setRange(range);
  return document
    .createNode(name)
    .setTranslation([...at])
    .setExtension(KHRLightsPunctual.EXTENSION_NAME, light);
}

function primitiveOf(document: Document, faces: readonly FlatFace[], colorsIn: ColorsIn): Primitive {
  const [positions, normals, colors, indices]: number[][] = [[], [], [], []];
  for (const { corners, normal } of faces) {
    const first = positions.length / 3;
    for (const [index, { at, color }] of corners.entries()) {
      positions.push(...at.toArray().map(rounded));
      normals.push(...normal.toArray().map(rounded));
      colors.push(...[...channelsOf(color), 1].map((value) => Math.round(0xffff * value)));
      if (index > 1) indices.push(first, first + index - 1, first + index);
    }
  }
  const vectors = (values: number[]) => document.createAccessor().setType("VEC3").setArray(new Float32Array(values));
  const shades = () => document.createAccessor().setType("VEC4").setArray(new Uint16Array(colors)).setNormalized(true);
  return document
    .createPrimitive()
    .setAttribute("POSITION", vectors(positions))
    .setAttribute("NORMAL", vectors(normals))
    .setAttribute("COLOR_0", colorsIn === "vertices" ? shades() : null)
    .setIndices(document.createAccessor().setArray(new Uint16Array(indices)));
}

/** Gives a face its normal. Corners that have run together become one, and a face with no area is left out. */
function flatShaded(face: Face): FlatFace[] {
  const corners = face.corners.filter(({ at }, index, all) => at.distanceTo(all[(index + 1) % all.length].at) > 1e-4);
  const sum = new Vector3();
  for (let index = 2; index < corners.length; index++) {
    const triangle = new Triangle(corners[0].at, corners[index - 1].at, corners[index].at);
    sum.addScaledVector(triangle.getNormal(new Vector3()), triangle.getArea());
  }
  return sum.length() > 1e-7 ? [{ ...face, corners, normal: sum.normalize() }] : [];
}
