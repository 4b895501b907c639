import { basename } from "pathe";
import type { StandIn } from "../../model/settings/stand-in.ts";
import type { GameScene } from "../game-scene.ts";

/** What the scenes of the platformer template do. They build their bodies by script, so their files do not show it. */
const STARTER_SCENES: readonly [file: RegExp, standIn: StandIn][] = [
  [/^(moving_)?platform\.tscn$/, { role: "one-way", travel: "travel" }],
  [/^(wall|up_steps|down_steps)\.tscn$/, { role: "solid" }],
  [/^lift\.tscn$/, { role: "lift" }],
  [/^((red|green|blue)_)?door\.tscn$/, { role: "door" }],
  [/^(coin|(red|green|blue)_key)\.tscn$/, { role: "pickup" }],
  [/^waves\.tscn$/, { role: "hazard" }],
];

/**
 * What a rule or an entity type does in the editor's play. One that does not say so collides as its scene does, or, if
 * that is a copy of one of the platformer's scenes, does what the original does.
 */
export function standInOf(
  { scene, standIn }: { scene?: string; standIn?: StandIn },
  gameScene: GameScene | undefined,
): StandIn {
  if (standIn || scene === undefined || gameScene?.look.colliders?.length) return standIn ?? {};
  return STARTER_SCENES.find(([file]) => file.test(basename(scene)))?.[1] ?? {};
}
