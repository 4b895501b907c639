import { to3D, type Vec2 } from "../../base/space.ts";
import type { ShownCharacter } from "../2d/view.ts";
import type { App } from "../app.ts";
import type { Actor } from "../core/play-2d/actors.ts";
import { SideGame } from "../core/play-2d/side-game.ts";
import type { Stage } from "../core/play-2d/stage.ts";
import { WaysOut } from "../core/ways-out.ts";
import { steering } from "../input/held-keys.ts";
import { EDGE_REACH, type Play2D } from "./player-2d.ts";
import { drawMovers, drawRunner, drawSceneColliders, type Gait, leftOutOf } from "./side-drawing.ts";
import { travelTo } from "./travel.ts";

const JUMP_KEYS = ["Space", "KeyW", "ArrowUp"];
/** The camera closes this share of its distance from the player's height in a second, so that jumps do not shake it. */
const CATCH_UP = 0.997;

/** `feet` is in the level's pixels. */
export function playFromSide(app: App, stage: Stage, feet: Vec2, velocity: Vec2 = [0, 0]): Play2D {
  const { editor, view2D: view, held } = app;
  let game = new SideGame(stage, feet);
  let hidden: readonly Actor[] | undefined;
  let eyeLevel = game.runner.feet[1];
  game.runner.velocity = velocity;
  const waysOut = new WaysOut(editor);
  const gait: Gait = { facing: 1, stride: 0 };
  const character: ShownCharacter = {
    position: stage.level.space.placeAt(feet),
    draw(frame) {
      drawMovers(frame, game.stage);
      drawSceneColliders(frame, game.stage, view.camera.inView);
      drawRunner(frame, game.runner, gait);
    },
  };

  /** The view shows no more of what is below the level than it must. */
  function follow(seconds: number): void {
    const { bounds, tileSize } = game.stage.level;
    const { camera } = view;
    const [x, y] = game.runner.feet;
    const halfHeight = camera.size[1] / camera.layout.cell[1] / 2;
    eyeLevel = y + (eyeLevel - y) * (1 - CATCH_UP) ** seconds;
    camera.centre = [x / tileSize[0], Math.min(eyeLevel / tileSize[1] - 1, bounds[1][1] / tileSize[1] - halfHeight)];
  }

  return {
    character,
    advance(seconds) {
      const [stick] = steering(held);
      const { runner } = game;
      game.advance(seconds, { stick, jump: JUMP_KEYS.some((key) => held.has(key)) });
      character.position = game.stage.level.space.placeAt(runner.feet);
      gait.facing = stick || gait.facing;
      gait.stride = stick ? gait.stride + 10 * seconds : 0;
      if (hidden !== game.gone) view.leftOut = leftOutOf([...game.stage.movers, ...game.gone]);
      hidden = game.gone;
      follow(seconds);
      const arrival = waysOut.from(to3D(character.position), to3D([stick * EDGE_REACH, 0]), runner.velocity);
      if (arrival) travelTo(app, arrival);
    },
    moveTo(next) {
      game = new SideGame(next, game.runner.feet);
    },
  };
}
