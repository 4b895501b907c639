import { to3D, type Vec2 } from "../../base/space.ts";
import type { Character2D } from "../2d/drawing/character.ts";
import { drawWithCharacter } from "../2d/drawing/ghost.ts";
import type { ShownCharacter } from "../2d/view.ts";
import type { App } from "../app.ts";
import type { Stage } from "../core/play-2d/stage.ts";
import { TopDownGame } from "../core/play-2d/top-down-game.ts";
import { WaysOut } from "../core/ways-out.ts";
import { isRunning, steering } from "../input/held-keys.ts";
import { EDGE_REACH, type Play2D } from "./player-2d.ts";
import { travelTo } from "./travel.ts";

/** The walking speed in cells a second, which is that of an export. */
const SPEED = 5;
const RUNNING = 1.7;

/** `feet` is in the level's pixels. */
export function playFromAbove(app: App, stage: Stage, feet: Vec2): Play2D {
  const { editor, view2D: view, held } = app;
  let game = new TopDownGame(editor, stage, stage.level.space.placeAt(feet));
  const waysOut = new WaysOut(editor);
  const character: Character2D & ShownCharacter = {
    position: game.position,
    deckNumber: game.deckNumber,
    facing: [0, 1],
    stride: 0,
    draw: (frame) => drawWithCharacter(frame, character),
  };
  return {
    character,
    advance(seconds) {
      const [right, ahead] = steering(held);
      const pace = SPEED * seconds * (isRunning(held) ? RUNNING : 1);
      const length = Math.hypot(right, ahead);
      if (length > 0) {
        game.walk([(right * pace) / length, (-ahead * pace) / length]);
        character.facing = [right, -ahead];
      }
      const { position, deckNumber } = game;
      Object.assign(character, { position, deckNumber, stride: length > 0 ? character.stride + 2 * pace : 0 });
      view.camera.centre = view.grids.ofCells().pointOf(position);
      view.characterDeck.value = deckNumber;
      const arrival = waysOut.from(to3D(position), to3D([right * EDGE_REACH, -ahead * EDGE_REACH]));
      if (arrival) travelTo(app, arrival);
    },
    moveTo(next) {
      game = new TopDownGame(editor, next, game.position, game.deckNumber);
    },
  };
}
