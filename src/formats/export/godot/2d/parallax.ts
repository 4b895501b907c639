/**
 * A layer with parallax stays where any other layer is in the tree, so that its path does not depend on its style. A
 * Parallax2D beside it moves it, through a RemoteTransform2D for each of its nodes.
 */

import type { Vec2 } from "../../../../base/space.ts";
import type { LayerStyle } from "../../../../model/tiles/layer-style.ts";
import { quote, type SceneText, vector2 } from "../text.ts";
import { vectorUnless } from "../values.ts";

/** Parallax2D follows the view's top left corner. Only the running game knows how far that is from its centre. */
const CENTRING = `extends Parallax2D
## Keeps the layer at its own place when the centre of the view is on the level's pixel \`origin\`.

@export var origin: Vector2 = Vector2.ZERO


func _process(_delta: float) -> void:
	var viewport: Viewport = get_viewport()
	if viewport.get_camera_2d():
		var centre: Vector2 = (get_parent() as Node2D).to_global(origin)
		scroll_offset = (Vector2.ONE - scroll_scale) * (viewport.get_visible_rect().size / 2.0 - centre)
`;

/** A child of the level's root, and its position. */
export type PlacedNode = readonly [name: string, position: Vec2];

export function addParallax(
  scene: SceneText,
  name: string,
  { parallax = [1, 1], parallaxOrigin = [0, 0], parallaxFrom }: LayerStyle,
  nodes: readonly PlacedNode[],
): void {
  const centring = parallaxFrom !== "corner" && {
    script: scene.sharedInternal("GDScript", { "script/source": quote(CENTRING) }),
    origin: vectorUnless(0, parallaxOrigin),
  };
  const parent = scene.node(name, "Parallax2D", ".", { scroll_scale: vector2(parallax), ...centring });
  for (const [target, position] of nodes) {
    scene.node(target, "RemoteTransform2D", parent, {
      position: vectorUnless(0, position),
      remote_path: `NodePath(${quote(`../../${target}`)})`,
      update_rotation: "false",
      update_scale: "false",
    });
  }
}
