import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { environmentOf } from "../../../src/model/settings/environment.ts";
import { fillOf, HAZE, skyColorsOf } from "../../../src/resolve/3d/lighting.ts";

const channelsOf = (hex) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16) / 255);
const near = (...numbers) => numbers.map((value) => expect.closeTo(value, 2));
const skyOf = (given) => skyColorsOf(environmentOf("3d", given));

/** The numbers that the first line with this name is given, after a mark in a file of the play scene. */
function numbersIn(file, mark, name) {
  const text = readFileSync(`godot/play/${file}`, "utf8");
  const [, value] = new RegExp(`\\b${name} [^=]*= (?:\\w+\\()?([-\\d., ]+)`).exec(text.slice(text.indexOf(mark)));
  return value.split(",").slice(0, 3).map(Number);
}

it("the play scene's stage has the light, the sky and the haze of the default environment", () => {
  const usual = environmentOf("3d");
  const [fill, sky] = [fillOf(usual), skyColorsOf(usual)];
  const lightOf = (node) =>
    ["rotation_degrees", "light_color", "light_energy"].flatMap((name) =>
      numbersIn("stage.tscn", `name="${node}"`, name),
    );
  const setting = (name) => numbersIn("stage.tscn", 'id="environment"', name);

  expect(lightOf("Sun")).toEqual(
    near(-usual.sunHeight, 180 - usual.sunBearing, 0, ...channelsOf(usual.sunColor), usual.sunEnergy),
  );
  expect(lightOf("Fill")).toEqual(
    near(-fill.height, 180 - fill.bearing, 0, ...channelsOf(usual.ambientColor), fill.energy),
  );
  expect(["color", "energy"].flatMap((part) => setting(`ambient_light_${part}`))).toEqual(
    near(...channelsOf(usual.ambientColor), fill.ambientEnergy),
  );
  expect(["begin", "end", "curve"].flatMap((part) => setting(`fog_depth_${part}`))).toEqual([
    HAZE.begin,
    HAZE.end,
    HAZE.curve,
  ]);
  expect(setting("fog_light_color")).toEqual(near(...channelsOf(sky.horizon)));
  for (const [name, hex] of Object.entries(sky))
    expect(numbersIn("sky.gdshader", "uniform", name), name).toEqual(near(...channelsOf(hex)));
});

it.each([{}, { sky: false }, { ambientEnergy: 2 }])("the fill leaves level ground as bright, with %o", (given) => {
  const environment = environmentOf("3d", given);
  const { height, energy, ambientEnergy } = fillOf(environment);
  expect(ambientEnergy + energy * Math.sin((height * Math.PI) / 180)).toBeCloseTo(environment.ambientEnergy, 3);
});

it("a low sun warms the horizon, dim light brings out the stars, and no light leaves only those", () => {
  const [red, , blue] = channelsOf(skyOf({ sunHeight: 5 }).horizon);
  expect(red).toBeGreaterThan(blue);
  expect(skyOf({ sunHeight: 5 }).stars).toBe("#000000");
  expect(channelsOf(skyOf({ sunEnergy: 0.1, ambientEnergy: 0.15 }).stars)[0]).toBeGreaterThan(0.5);
  const { stars, ...rest } = skyOf({ sunEnergy: 0, ambientEnergy: 0 });
  expect([stars, ...new Set(Object.values(rest))]).toEqual(["#ffffff", "#000000"]);
});
