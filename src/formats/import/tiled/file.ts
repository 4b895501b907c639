import { extname } from "pathe";
import type * as z from "zod";
import { type Files, readFilledText } from "../../../base/files.ts";
import { errorIn } from "../../../base/problem.ts";
import { isRecord } from "../../schema-faults.ts";
import { parseJson, shaped } from "../maps/shape.ts";
import { fromXml } from "./xml.ts";

type Kind = "map" | "tileset" | "template";

const GIVE_INSTEAD = new Map([
  ["world", "Give Tilewright one of its maps (.tmx or .tmj)."],
  ["tileset", "Give Tilewright a map that uses it (.tmx or .tmj)."],
  ["template", "Give Tilewright a map that uses it (.tmx or .tmj)."],
]);

/** Works out what kind of Tiled file this is. Worlds and old JSON files need not have a `type`. */
function kindOf(path: string, value: unknown): unknown {
  if (!isRecord(value)) return undefined;
  if (extname(path).toLowerCase() === ".world") return "world";
  return value.type ?? ("layers" in value ? "map" : "tilewidth" in value ? "tileset" : undefined);
}

/** Reads one of Tiled's files. Whether it is XML or JSON is decided by its content, and not by its extension. */
export async function readTiledFile<T>(files: Files, path: string, kind: Kind, schema: z.ZodType<T>): Promise<T> {
  const text = (await readFilledText(files, path)).trimStart();
  const value = text.startsWith("<") ? fromXml(path, text) : /^[{[]/.test(text) && parseJson(path, text, "Tiled");
  const found = kindOf(path, value);
  if (found === kind) return shaped(path, value, schema, "Tiled");
  const mend = kind === "map" && typeof found === "string" && GIVE_INSTEAD.get(found);
  if (mend) throw errorIn(path, "wrong-input", `this is a Tiled ${found}, not a map. ${mend}`);
  throw errorIn(path, "wrong-input", `this is not a Tiled ${kind}. Save one from Tiled, as XML or JSON.`);
}
