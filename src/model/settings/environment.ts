import { withoutUndefined } from "../../base/collections.ts";

/** What surrounds a level and lights it. Of these, a 2D level uses only the sky, the ambient light and the background. */
export interface Environment {
  sea: boolean;
  /** A level with no sky is indoors. */
  sky: boolean;
  /** Where the sun stands, in degrees: clockwise from north, and above the horizon. */
  sunBearing: number;
  sunHeight: number;
  /** Colours are written as `#rrggbb`. */
  sunColor: string;
  /** Energies are Godot's. At 0 there is no such light. */
  sunEnergy: number;
  ambientColor: string;
  ambientEnergy: number;
  /** How tall the starter player is, in metres. If this is left out, it follows from the cell size. */
  playerHeight?: number;
  /** The colour behind a 2D level. */
  background?: string;
}

const OUTDOORS: Environment = {
  sea: true,
  sky: true,
  sunBearing: 220,
  sunHeight: 45,
  sunColor: "#fff0d2",
  sunEnergy: 0.84,
  ambientColor: "#ccdfff",
  ambientEnergy: 0.78,
};

const INDOORS: Environment = {
  ...OUTDOORS,
  sea: false,
  sky: false,
  sunEnergy: 0,
  ambientColor: "#edf0ff",
  ambientEnergy: 0.45,
};

/** Outdoors, a 2D level's art is shown as it was drawn. Indoors it is dimmer, which leaves room for lamps. */
const IN_2D = { sea: false, sunEnergy: 0, ambientColor: "#ffffff" };

/** Fills in what a level leaves out. Indoors there is by default no sea and no sun. */
export function environmentOf(kind: "2d" | "3d", given: Partial<Environment> = {}): Environment {
  const isIndoors = given.sky === false;
  const in2D = kind === "2d" && { ...IN_2D, ambientEnergy: isIndoors ? 0.65 : 1 };
  return { ...(isIndoors ? INDOORS : OUTDOORS), ...in2D, ...withoutUndefined(given) };
}
