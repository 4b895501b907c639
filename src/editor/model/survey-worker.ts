/** The checks that go over a whole level, off the thread that takes input. */

import { cellKey } from "../../base/space.ts";
import { compileLevel2D } from "../../compile/level-2d.ts";
import { Layer } from "../../model/layer.ts";
import { DEFAULT_RAIL_LAYER } from "../../model/settings/terrain.ts";
import { reachProblems, walkingProblems } from "../../resolve/walking/problems.ts";
import { closedDecks, outOfReach } from "../../resolve/walking/reach.ts";
import type { Place } from "../../resolve/walking/steps.ts";
import type { Findings, PackedLayer, SurveyRequest } from "./survey.ts";

function unpack({ height, palette, runs }: PackedLayer): Layer {
  const layer = Object.assign(new Layer(""), { height, palette });
  for (let i = 0; i < runs.length; i += 4) {
    const [left, y, length, code] = runs.subarray(i, i + 4);
    for (let x = left; x < left + length; x++) layer.store(x, 0, y, code);
  }
  return layer;
}

function survey({ project, level, layers }: SurveyRequest): Findings | undefined {
  const { walkGrid: land, start } = compileLevel2D(project, { level, layers: layers.map(unpack) });
  if (!land) return undefined;
  const regions = start ? outOfReach(land, start) : [];
  const cellsOf = (places: Place[]) => places.map(({ x, y }) => [x, y] as const);
  const onLand = regions.flat().filter((place) => place.deckNumber === 0);
  return {
    problems: [
      ...walkingProblems(level, land, project.railLayer ?? DEFAULT_RAIL_LAYER),
      ...reachProblems(level, regions),
    ],
    closed: closedDecks(land).map((deck) => ({
      height: land.deckHeights[deck[0].deckNumber - 1],
      cells: cellsOf(deck),
    })),
    unreached: new Set(onLand.map(({ x, y }) => cellKey(x, y))),
  };
}

addEventListener("message", ({ data }: MessageEvent<SurveyRequest>) => postMessage(survey(data)));
