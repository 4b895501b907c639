import { Box3, Euler, Group, Mesh, OrthographicCamera, Scene, Vector3, WebGLRenderer } from "three";
import type { LoadedFamily } from "../../../assets/kits/families.ts";
import type { GameMaterials } from "../../../assets/kits/game-materials.ts";
import type { Kit, Shape } from "../../../assets/kits/kit.ts";
import { ShapeTable } from "../../../assets/kits/shape-table.ts";
import type { RoomPieces } from "../../../assets/packs/room-pieces.ts";
import { getOrInsert, lazy } from "../../../base/collections.ts";
import type { Turn } from "../../../base/space.ts";
import type { Atlas } from "../../../geometry/atlas.ts";
import { E, W } from "../../../model/mask.ts";
import { Daylight } from "../../../render/three/lights.ts";
import { Look } from "../../../render/three/look.ts";
import { partsOf } from "./shape-models.ts";

const PIXELS = 112;

const offscreen = lazy(() => {
  const renderer = new WebGLRenderer({ alpha: true, antialias: true });
  renderer.setSize(PIXELS, PIXELS, false);
  return { renderer, scene: new Scene().add(new Daylight()) };
});

/** Pictures are kept under the family's materials, its atlas or else its kit, so that they are freed when that is replaced. */
const drawn = new WeakMap<GameMaterials | Atlas | Kit, WeakMap<Shape, Map<string, string>>>();

/** A picture of a shape as a data URL: from the south, or from nearly above with its whole cell in view. */
export function shapeThumbnail(
  family: LoadedFamily,
  shape: Shape,
  turn: Turn = 0,
  view: "angled" | "top" = "angled",
): string {
  const { tint, kit, texture } = family;
  const shapes = getOrInsert(
    drawn,
    family.gameMaterials ?? texture?.atlas ?? kit,
    () => new WeakMap<Shape, Map<string, string>>(),
  );
  const pictures = getOrInsert(shapes, shape, () => new Map<string, string>());
  return getOrInsert(pictures, JSON.stringify([tint, turn, view, { ...texture, atlas: undefined }]), () => {
    const parts = partsOf(family, shape, turn, kit.cellSize ?? [1, 1, 1]);
    const model = new Group().add(...parts.map(({ geometry, material }) => new Mesh(geometry, material)));
    model.scale.set(...(kit.cellSize ?? [1, 1, 1])).divideScalar(kit.cellSize?.[0] ?? 1);
    const bounds = new Box3().setFromObject(model, true);
    const half = view === "top" ? 0.62 : Math.max(bounds.getSize(new Vector3()).length() * 0.47, 0.62);
    const middle = bounds.getCenter(new Vector3());
    if (view === "top") middle.setX(0.5).setZ(model.scale.z / 2);
    const picture = photograph(model, middle, half, view);
    for (const { geometry } of parts) geometry.dispose();
    return picture;
  });
}

/** A picture of a model of any size as a data URL, from the south. */
export function modelThumbnail(model: Group): string {
  const bounds = new Box3().setFromObject(model, true);
  return photograph(model, bounds.getCenter(new Vector3()), bounds.getSize(new Vector3()).length() * 0.5, "angled");
}

/** A picture of a model from the south that is as large as its frame allows. */
export function closeUp(model: Group, pixels: number): string {
  const seen = new Group().add(model);
  seen.quaternion.setFromEuler(VIEWS.angled).invert();
  const bounds = new Box3().setFromObject(seen, true);
  const { x, y, z } = bounds.getSize(new Vector3());
  const middle = bounds.getCenter(new Vector3()).applyEuler(VIEWS.angled);
  return photograph(model, middle, Math.max(x, y, z / 16) * 0.54, "angled", pixels);
}

const VIEWS = { angled: new Euler(-0.55, 0.55, 0, "YXZ"), top: new Euler(-1.35, 0, 0, "YXZ") };

/** The picture reaches `half` from its middle to each edge. */
function photograph(model: Group, middle: Vector3, half: number, view: keyof typeof VIEWS, pixels = PIXELS): string {
  const { renderer, scene } = offscreen();
  if (renderer.domElement.width !== pixels) renderer.setSize(pixels, pixels, false);
  const camera = new OrthographicCamera(-half, half, half, -half, -16 * half, 16 * half);
  camera.rotation.copy(VIEWS[view]);
  // Shaders look from where the camera is, so it stands well outside the model.
  camera.position.copy(middle);
  camera.translateZ(8 * half);
  renderer.render(scene.add(model), camera);
  scene.remove(model);
  return renderer.domElement.toDataURL();
}

const roomPictures = new WeakMap<RoomPieces, string>();

/** Shows a pack's rooms by a wall on a floor. */
function roomThumbnail(pieces: RoomPieces): string {
  return getOrInsert(roomPictures, pieces, () => {
    const look = new Look(
      [pieces.mixOf("floor")[0], pieces.mixOf("wall")[0]].flatMap((piece) => piece?.model.whole() ?? []),
    );
    const model = new Group();
    for (const { geometry, material } of look.parts) model.add(new Mesh(geometry, material));
    const picture = modelThumbnail(model);
    look.dispose();
    return picture;
  });
}

/** Shows a family by a lone cell. One that runs in lines, such as a fence or a bridge, is shown by a straight piece. */
export function familyThumbnail(family: LoadedFamily): string {
  const { kit } = family;
  if (kit.rooms) return roomThumbnail(kit.rooms);
  const [{ shape, turns }] = new ShapeTable(kit).choice(
    kit.sidesOnly || family.kitName.endsWith("/bridge") ? W | E : 0,
    0,
  ).variants;
  return shapeThumbnail(family, kit.shapes[shape], turns[0]);
}
