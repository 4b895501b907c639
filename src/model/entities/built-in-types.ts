import type { LevelKind } from "../level.ts";
import type { BuiltInType, FieldDefinition } from "./fields.ts";

interface BuiltIn {
  /** What the editor says of the type. */
  about: string;
  color: string;
  fields(kind: LevelKind): FieldDefinition[];
}

const only3D = (kind: LevelKind, field: FieldDefinition): FieldDefinition[] => (kind === "3d" ? [field] : []);

/** A volume stands on its entity's place in 3D, and is centred on it in 2D. */
const size = (kind: LevelKind, in3D: number[], in2D: number[]): FieldDefinition => ({
  name: "size",
  type: "vector",
  min: 0.01,
  default: kind === "3d" ? in3D : in2D,
  doc: "In cells.",
});

const range = (cells: number, doc: string): FieldDefinition => ({
  name: "range",
  type: "float",
  min: 0.01,
  step: 0.5,
  default: cells,
  doc,
});

/** The types that every project has. Their lengths are in cells, so that they suit any cell size. */
export const BUILT_INS: Readonly<Record<BuiltInType, BuiltIn>> = {
  marker: { about: "A named place, for the game to find.", color: "#ff7ab8", fields: () => [] },
  light: {
    about: "A lamp or a spotlight.",
    color: "#ffd75e",
    fields: (kind) => [
      ...only3D(kind, { name: "kind", type: "enum", options: ["omni", "spot"], default: "omni" }),
      { name: "color", type: "color", default: "#ffd9a0" },
      { name: "energy", type: "float", min: 0, step: 0.1, default: kind === "3d" ? 1 : 0.5 },
      range(6, "How many cells far it shines."),
      ...only3D(kind, {
        name: "angle",
        type: "float",
        min: 1,
        max: 89,
        default: 45,
        doc: "A spot's degrees from its middle to its edge.",
      }),
      { name: "shadows", type: "bool", default: false },
    ],
  },
  trigger: {
    about: "A box that notices who enters it.",
    color: "#ff9950",
    fields: (kind) => [
      size(kind, [2, 2, 2], [2, 2]),
      { name: "event", type: "text", default: "", doc: "A name by which the game knows what should happen." },
    ],
  },
  path: {
    about: "A line of points, such as a patrol's route.",
    color: "#5fd8ff",
    fields: (kind) => [
      {
        name: "points",
        type: "points",
        default: [0, 3].map((x) => (kind === "3d" ? [x, 0, 0] : [x, 0])),
      },
      { name: "closed", type: "bool", default: false, doc: "Whether the last point joins the first." },
    ],
  },
  sound: {
    about: "A sound that is louder the nearer one is.",
    color: "#b69cff",
    fields: () => [
      { name: "file", type: "file", endings: [".ogg", ".wav", ".mp3"], default: "" },
      { name: "volume", type: "float", min: -80, max: 24, default: 0, doc: "In decibels." },
      range(12, "How many cells far it is heard."),
      { name: "autoplay", type: "bool", default: true },
      { name: "loop", type: "bool", default: true },
    ],
  },
  door: {
    about: "A box that takes the player to an entity, in this level or another.",
    color: "#6fe3a5",
    fields: (kind) => [
      { name: "to", type: "entity", doc: "The player arrives at this entity." },
      size(kind, [1, 1, 1], [1, 1]),
    ],
  },
};
