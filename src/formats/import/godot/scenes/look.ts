import { NO_LOOK, type SceneLight, type SceneLook, type SceneSprite } from "../../../../assets/game-scene.ts";
import { type Affine, transformMesh } from "../../../../assets/kits/tile-model.ts";
import { ignoringProblems } from "../../../../base/problem.ts";
import type { Vec2 } from "../../../../base/space.ts";
import { type Color, toLinear, WHITE } from "../../../../geometry/color.ts";
import type { Material } from "../../../../geometry/material.ts";
import type { Mesh } from "../../../../geometry/triangle.ts";
import { magnitude, normalize } from "../../../../geometry/vector.ts";
import { vertex } from "../../../../geometry/vertex.ts";
import type { TileCollider } from "../../../../model/tiles/tileset.ts";
import { applyBasis, within } from "../../affine.ts";
import { type Fields, IDENTITY } from "../fields.ts";
import { Textures } from "../meshes/textures.ts";
import type { Resources } from "../resources.ts";
import { kindOfNode } from "../scripts/engine-classes.ts";
import { colliderOf } from "./node-colliders.ts";
import { NodeMeshes } from "./node-meshes.ts";
import { type NodePicture, NodePictures } from "./node-pictures.ts";
import { transform2D, transform3D } from "./node-transforms.ts";
import { TreeBuilder } from "./scene-tree.ts";
import type { TreeNode } from "./tree-node.ts";

/** A scene is shown with about this many triangles at most. */
const MAX_TRIANGLES = 200_000;
const MAX_NODES = 5000;
/** A round mesh is shown with no more faces around it than this, since a level may have thousands of entities. */
const MAX_STEPS = 24;

/** Reads what a scene shows before any script has run. Whatever cannot be shown is left out. */
export async function readLook(resources: Resources, file: string): Promise<SceneLook> {
  const root = await ignoringProblems(
    new TreeBuilder(resources, { withModels: true, maxNodes: MAX_NODES }).rootOf(file),
  );
  if (!root) return NO_LOOK;
  const reader = new LookReader(resources);
  await ignoringProblems(reader.visit(root, { place: IDENTITY, opacity: 1, z: 0 }, true));
  return reader.look();
}

/** What a node has from those above it. In 2D, the place is in the plane of X and Y. */
interface Inherited {
  place: Affine;
  opacity: number;
  z: number;
}

/** What lies under these is drawn elsewhere: on the screen, or into a texture. */
const DRAWN_ELSEWHERE = ["CanvasLayer", "SubViewport", "Window"];
/** The value of `CSGShape3D.Operation` that adds a shape, and of `ShadowCastingSetting` that hides one. */
const [UNION, SHADOWS_ONLY] = [0, 3];

class LookReader {
  private readonly textures: Textures;
  private readonly nodeMeshes: NodeMeshes;
  private readonly pictures: NodePictures;
  private readonly meshes: Mesh[] = [];
  private readonly sprites: [z: number, sprite: SceneSprite][] = [];
  private readonly lights: SceneLight[] = [];
  private readonly colliders: TileCollider[] = [];
  private readonly resources: Resources;
  private triangles = 0;

  constructor(resources: Resources) {
    this.resources = resources;
    this.textures = new Textures(resources);
    this.nodeMeshes = new NodeMeshes(resources, this.textures, (_, work) => ignoringProblems(work()), MAX_STEPS);
    this.pictures = new NodePictures(resources);
  }

  look(): SceneLook {
    const sprites = this.sprites.toSorted(([a], [b]) => a - b).map(([, sprite]) => sprite);
    return { mesh: this.meshes.flat(), sprites, lights: this.lights, colliders: this.colliders };
  }

  /** The root's own transform does not count, since an entity's place replaces it. */
  async visit(node: TreeNode, above: Inherited, isRoot = false): Promise<void> {
    const { type, properties, children } = node;
    const isCutOut = type.startsWith("CSG") && !isRoot && properties.number("operation", UNION) !== UNION;
    // A shape that is hidden, so as not to tint the art in Godot's editor, still collides.
    const collider = await ignoringProblems(colliderOf(this.resources, node, above.place));
    if (collider) this.colliders.push(collider);
    if (!properties.flag("visible", true) || isCutOut || DRAWN_ELSEWHERE.includes(type)) return;
    const is3D = kindOfNode(type) === "3d";
    const own: Inherited = {
      place: isRoot ? IDENTITY : within(above.place, (is3D ? transform3D : transform2D)(properties)),
      opacity: above.opacity * properties.numbers("modulate", WHITE)[3],
      z: properties.number("z_index", 0) + (properties.flag("z_as_relative", true) ? above.z : 0),
    };
    const isBehind = (child: TreeNode): boolean => child.properties.get("show_behind_parent") === true;
    for (const child of children.filter(isBehind)) await ignoringProblems(this.visit(child, own));
    await ignoringProblems(is3D ? this.add3D(node, own.place) : this.add2D(node, own));
    for (const child of children) if (!isBehind(child)) await ignoringProblems(this.visit(child, own));
  }

  private async add3D(node: TreeNode, place: Affine): Promise<void> {
    const { type, properties } = node;
    if (type === "OmniLight3D" || type === "SpotLight3D") this.lights.push(light3D(node, place));
    if (this.triangles > MAX_TRIANGLES || properties.get("cast_shadow") === SHADOWS_ONLY) return;
    const picture = await this.pictures.of(node);
    const mesh = picture ? await this.spriteMesh(picture, properties) : await this.nodeMeshes.of(node);
    this.triangles += mesh.length;
    this.meshes.push(transformMesh(mesh, place));
  }

  private async spriteMesh({ file, region, corner, imageSize }: NodePicture, sprite: Fields): Promise<Mesh> {
    // The even values of `BaseMaterial3D.TextureFilter` are the nearest ones.
    const nearest = sprite.number("texture_filter", 3) % 2 === 0;
    const textures = { color: await this.textures.read(file, { uvMap: 0, nearest, wrap: "clamp" }) };
    const color = colorOf(sprite, "modulate");
    const material: Material = {
      name: "sprite",
      color,
      roughness: 1,
      metallic: 0,
      doubleSided: true,
      cutout: 0.5,
      textures,
    };
    const [pixel, axis] = [sprite.number("pixel_size", 0.01), sprite.number("axis", 2)];
    const [a, b, c, d] = SQUARE.map(([across, up]) => {
      const [x, y] = [(corner[0] + across * region[2]) * pixel, (corner[1] + up * region[3]) * pixel];
      const [u, v] = [sprite.flag("flip_h") ? 1 - across : across, sprite.flag("flip_v") ? up : 1 - up];
      const uv = [(region[0] + u * region[2]) / imageSize[0], (region[1] + v * region[3]) / imageSize[1]];
      const position = axis === 0 ? [0, y, -x] : axis === 1 ? [x, 0, -y] : [x, y, 0];
      return vertex(position, IDENTITY[axis] ?? IDENTITY[2], WHITE, undefined, uv);
    });
    return [
      { material, corners: [a, b, c] },
      { material, corners: [a, c, d] },
    ];
  }

  private async add2D(node: TreeNode, { place, opacity, z }: Inherited): Promise<void> {
    const { type, properties } = node;
    if (type === "PointLight2D") return this.addLight2D(node, place);
    const picture = await this.pictures.of(node);
    if (!picture) return;
    const { image, region, corner } = picture;
    const [flipX, flipY] = [properties.flag("flip_h"), properties.flag("flip_v")];
    const start: Vec2 = [corner[0] + (flipX ? region[2] : 0), corner[1] + (flipY ? region[3] : 0)];
    const [x, y, , origin] = within(place, [
      [flipX ? -1 : 1, 0, 0],
      [0, flipY ? -1 : 1, 0],
      IDENTITY[2],
      [...start, 0],
    ]);
    const transform = [x[0] + 0, x[1] + 0, y[0] + 0, y[1] + 0, origin[0], origin[1]] as const;
    const own = properties.numbers("self_modulate", WHITE)[3];
    this.sprites.push([z, { image, region, transform, opacity: opacity * own }]);
  }

  private async addLight2D(node: TreeNode, place: Affine): Promise<void> {
    const [{ properties }, texture] = [node, node.reference("texture")];
    if (!texture || !properties.flag("enabled", true)) return;
    const offset = applyBasis(place, [...properties.vec2("offset", [0, 0]), 0]);
    const width = (await this.pictures.widthOf(texture)) * properties.number("texture_scale", 1);
    this.lights.push({
      position: [place[3][0] + offset[0], 0, place[3][1] + offset[1]],
      color: colorOf(properties, "color"),
      energy: properties.number("energy", 1),
      range: (width / 2) * magnitude(place[0]),
    });
  }
}

/** A square's corners, counter-clockwise from its bottom left. */
const SQUARE: readonly Vec2[] = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

function colorOf(node: Fields, key: string): Color {
  const [red, green, blue, alpha] = node.numbers(key, WHITE);
  return [toLinear(red), toLinear(green), toLinear(blue), alpha];
}

function light3D({ type, properties }: TreeNode, place: Affine): SceneLight {
  const isSpot = type === "SpotLight3D";
  const direction = normalize(applyBasis(place, [0, 0, -1]));
  return {
    position: place[3],
    color: colorOf(properties, "light_color"),
    energy: properties.number("light_energy", 1),
    range: properties.number(isSpot ? "spot_range" : "omni_range", 5),
    ...(isSpot && { spot: { direction, angle: properties.number("spot_angle", 45) } }),
  };
}
