import { join } from "pathe";
import type { OutputFile } from "../../../base/files.ts";
import type { View } from "../../../model/level.ts";
import { type NodeProperties, quote, SceneText, section } from "./text.ts";

/**
 * The template of a scene that plays a built level or shows a built model. Its `folder` in the output gets one such
 * scene for each level or model, and the supporting files that the package ships.
 */
export interface PlayTemplate {
  folder: string;
  /** The supporting files are copied from `source` in the package's `godot/` folder to `parts` within `folder`. */
  source: string;
  parts: string;
  root: "Node3D" | "Node2D";
  /** The script of the scene's root node. */
  script: string;
  /** The name of the root node, and the name of the instance of the built scene. */
  names: [root: string, subject: string];
  /** The scene's other nodes by name, each with its scene file in `parts`. */
  nodes: Record<string, string>;
  /** Whether its scripts need the package's `godot/shared/`, which is copied to `shared` within `folder`. */
  usesShared?: boolean;
}

const template2D = (view: View, more: PlayTemplate["nodes"] = {}): PlayTemplate => ({
  folder: "play",
  source: view,
  parts: view,
  root: "Node2D",
  script: "play.gd",
  names: ["Play", "Level"],
  nodes: { Backdrop: "backdrop.tscn", Player: "player.tscn", ...more },
  usesShared: true,
});

export const PLAY_TEMPLATES = {
  /** A level with a sky, a sun, a sea and a player. */
  play: {
    folder: "play",
    source: "play",
    parts: "parts",
    root: "Node3D",
    script: "play.gd",
    names: ["Play", "Level"],
    nodes: { Stage: "stage.tscn", Player: "player.tscn" },
    usesShared: true,
  },
  /** A model with a light, and a camera that circles it. */
  view: {
    folder: "view",
    source: "view",
    parts: "parts",
    root: "Node3D",
    script: "view.gd",
    names: ["View", "Model"],
    nodes: { Studio: "studio.tscn" },
  },
  /** A level seen from the side, with a sky and a player who runs and jumps. */
  side: template2D("side"),
  /** A level seen from above, with a player who walks over and under its bridges. */
  top: template2D("top", { HeightAdjuster: "height_adjuster.tscn" }),
} satisfies Record<string, PlayTemplate>;

export function playScene({ folder, parts, root, script, names, nodes }: PlayTemplate, stem: string): OutputFile {
  const scene = new SceneText();
  const instances = [
    [names[1], `../${stem}.tscn`],
    ...Object.entries(nodes).map(([name, part]) => [name, `${parts}/${part}`]),
  ];
  scene.node(names[0], root, undefined, { script: scene.external("Script", `${parts}/${script}`, "script") });
  for (const [name, path] of instances)
    scene.instance(name, scene.external("PackedScene", path, name.toLowerCase()), ".");
  return { path: `${folder}/${stem}.tscn`, content: scene.toString() };
}

/** "Soft High". With less, the edge of a near shadow is grainy in Forward+, and has steps in Compatibility. */
const SOFT_SHADOWS = { "lights_and_shadows/directional_shadow/soft_shadow_filter_quality": "4" };

/** By default the Compatibility renderer lets only eight lamps shine on a mesh, and a whole chunk is one mesh. */
const MORE_LIGHTS = { "limits/opengl/max_lights_per_object": "32" };

/**
 * By default a rigid body sinks 0.3 pixels into a floor, which is enough for a box to catch where two of the floor's
 * shapes meet. With less room, contacts must also push more gently, or a stack of boxes shakes itself apart.
 */
const SHALLOW_CONTACTS = {
  "2d/solver/contact_max_allowed_penetration": "0.003",
  "2d/solver/default_contact_bias": "0.2",
};

/** Writes a `project.godot` whose main scene, which F5 runs, is `scene`. */
export function projectSettings(name: string, scene: string, navigation?: NodeProperties): OutputFile {
  const sections = [
    "config_version=5",
    section("application", {}, { "config/name": quote(name), "run/main_scene": quote(`res://${scene}`) }),
    section("display", {}, { "window/size/viewport_width": "1280", "window/size/viewport_height": "720" }),
    ...(navigation ? [section("navigation", {}, navigation)] : []),
    section("physics", {}, SHALLOW_CONTACTS),
    section("rendering", {}, { "anti_aliasing/quality/msaa_3d": "2", ...SOFT_SHADOWS, ...MORE_LIGHTS }),
  ];
  return { path: "project.godot", content: `${sections.join("\n\n")}\n` };
}

/**
 * Whether a scene is the one that a template gives for `stem`, either as written or as Godot saves it again unchanged.
 */
export const isUneditedPlayScene = (text: string, template: PlayTemplate, stem: string): boolean =>
  normalizedScene(text, template.folder) ===
  normalizedScene(playScene(template, stem).content as string, template.folder);

/**
 * Strips a scene's text of what Godot changes on saving: the ids, the order of resources and the form of their paths.
 */
function normalizedScene(text: string, folder: string): string {
  const resources = [...text.matchAll(/^\[ext_resource .*\bpath="(?:(res):\/\/)?(.*?)" id="(.*?)"\]/gm)];
  const paths = new Map(resources.map(([, isFull, path, id]) => [id, isFull ? path : join(folder, path)]));
  return text
    .replace(/^\[(gd_scene|ext_resource) .*| unique_id=\d+/gm, "")
    .replace(/ExtResource\("(.*?)"\)/g, (_, id: string) => String(paths.get(id)))
    .replace(/\s+/g, " ")
    .trim();
}
