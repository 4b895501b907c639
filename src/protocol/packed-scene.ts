/** A game's scene as JSON, on its way from the server to the editor. */

import type { GameScene, SceneLight, SceneLook, SceneSprite } from "../assets/game-scene.ts";
import { fromBase64 } from "../base/bytes.ts";
import type { Problem } from "../base/problem.ts";
import type { Versions } from "./messages.ts";
import { type PackedModels, packModels, unpackModels } from "./packed-models.ts";

export interface PackedScene extends Omit<GameScene, "look"> {
  models: PackedModels;
  /** The bytes are base64, and each sprite gives the index of its image. */
  images: { mimeType: string; bytes: string }[];
  sprites: (Omit<SceneSprite, "image"> & { image: number })[];
  lights: readonly SceneLight[];
  colliders: SceneLook["colliders"];
}

export interface SceneAnswer {
  /** It is left out if the scene cannot be read. */
  scene?: PackedScene;
  problems: Problem[];
  /** The versions of every file that the scene was read from, and of those that were missed. */
  versions: Versions;
}

export function packScene({ look, ...rest }: GameScene, toBase64: (bytes: Uint8Array) => string): PackedScene {
  const images = [...new Set(look.sprites.map(({ image }) => image))];
  return {
    ...rest,
    models: packModels({ models: [{ name: "", mesh: look.mesh }], problems: [] }, {}, toBase64),
    images: images.map(({ mimeType, bytes }) => ({ mimeType, bytes: toBase64(bytes) })),
    sprites: look.sprites.map((sprite) => ({ ...sprite, image: images.indexOf(sprite.image) })),
    lights: look.lights,
    colliders: look.colliders,
  };
}

export function unpackScene({ models, images, sprites, lights, colliders, ...rest }: PackedScene): GameScene {
  const decoded = images.map(({ mimeType, bytes }) => ({ mimeType, bytes: fromBase64(bytes) }));
  const [{ mesh }] = unpackModels(models).models;
  return {
    ...rest,
    look: { mesh, sprites: sprites.map((each) => ({ ...each, image: decoded[each.image] })), lights, colliders },
  };
}
