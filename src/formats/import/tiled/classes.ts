import { dirname, join } from "pathe";
import { foldersUpFrom, readNonEmptyText } from "../../../base/files.ts";
import { ignoringProblems, problemsOf } from "../../../base/problem.ts";
import { isRecord } from "../../schema-faults.ts";
import type { MapImportContext } from "../maps/context.ts";
import { parseJson, validated } from "../maps/json.ts";
import { projectSchema, type TiledProperty } from "./schema.ts";

/** The classes of a `.tiled-project`. A map stores only the properties that differ from its classes' defaults. */
export class TiledClasses {
  private readonly members: ReadonlyMap<string, readonly TiledProperty[]>;

  constructor(members: ReadonlyMap<string, readonly TiledProperty[]> = new Map()) {
    this.members = members;
  }

  /** Reads the project that lies beside the opened file, or else in the nearest folder above it. */
  static async around(context: MapImportContext): Promise<TiledClasses> {
    const { files, path } = context;
    for (const folder of foldersUpFrom(dirname(path))) {
      const names = (await ignoringProblems(files.list(folder))) ?? [];
      const name = names.toSorted().find((each) => each.toLowerCase().endsWith(".tiled-project"));
      if (name === undefined) continue;
      const file = join(folder, name);
      try {
        const json = parseJson(file, await readNonEmptyText(files, file), "Tiled");
        const classes = validated(file, json, projectSchema, "Tiled").propertyTypes.filter(
          ({ type }) => type === "class",
        );
        return new TiledClasses(new Map(classes.map(({ name, members }) => [name, members])));
      } catch (error) {
        context.warn(`properties lack their classes' defaults: ${problemsOf(error)[0].message}`);
        break;
      }
    }
    return new TiledClasses();
  }

  /** The defaults of a class, followed by the properties that were given. Of two with one name, the later counts. */
  resolve(
    className: string | undefined,
    given: readonly TiledProperty[],
    within: readonly string[] = [],
  ): TiledProperty[] {
    // A class cannot hold itself, but a project that was changed by hand may say so.
    const defaults = (className && !within.includes(className) && this.members.get(className)) || [];
    const inside = className ? [...within, className] : within;
    const resolved = new Map<string, TiledProperty>();
    for (const property of [...defaults, ...given]) {
      const { name, value } = property;
      const before = resolved.get(name);
      // JSON does not repeat the types of a class's members.
      const { type = before?.type, propertytype = before?.propertytype } = property;
      if (type !== "class" && type !== "members") {
        resolved.set(name, { name, type, value });
        continue;
      }
      const inherited = before?.type === "members" ? membersIn(before.value) : [];
      const members = this.resolve(propertytype, [...inherited, ...membersIn(value)], inside);
      resolved.set(name, { name, type: "members", propertytype, value: members });
    }
    return [...resolved.values()];
  }
}

/** The members of a class's value, which XML has as a list and JSON as an object. */
function membersIn(value: unknown): TiledProperty[] {
  if (Array.isArray(value)) return value.filter(isRecord) as TiledProperty[];
  return isRecord(value) ? Object.entries(value).map(([name, member]) => ({ name, value: member })) : [];
}
