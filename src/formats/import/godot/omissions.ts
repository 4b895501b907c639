import { getOrInsert } from "../../../base/collections.ts";
import { type Problem, problemIn, problemsOf, quoteAll } from "../../../base/problem.ts";

const NAMED_ITEMS = 3;

/** Things that may be left out, in the words of a message. */
export const PART = { library: "the MeshLibrary", mesh: "the mesh", shapes: "the collision shapes" };

interface Omission {
  file: string;
  what: string;
  reason: string;
  items: Set<string>;
}

/** What could not be read of a library's items: one warning for each reason, however many items it concerns. */
export class Omissions {
  private readonly omissions = new Map<string, Omission>();

  /** Does some work for an item. Where the input is at fault, notes that `what` is left out, and gives nothing. */
  async attempt<T>(
    file: string,
    what: string,
    item: string | undefined,
    work: () => Promise<T>,
  ): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      for (const { message } of problemsOf(error)) {
        const reason = message.startsWith(`${file}: `) ? message.slice(file.length + 2) : message;
        const key = JSON.stringify([file, what, reason]);
        const { items } = getOrInsert(this.omissions, key, () => ({ file, what, reason, items: new Set<string>() }));
        if (item !== undefined) items.add(item);
      }
      return undefined;
    }
  }

  /** `withoutMesh` is a sentence on what becomes of an item that has lost its mesh. */
  problems(withoutMesh: string): Problem[] {
    const instead: Record<string, string | undefined> = {
      [PART.library]: withoutMesh,
      [PART.mesh]: withoutMesh,
      [PART.shapes]: "Until then, bodies collide with the mesh.",
    };
    return [...this.omissions.values()].map(({ file, what, reason, items }) => {
      const more = items.size > NAMED_ITEMS ? ` and ${items.size - NAMED_ITEMS} more` : "";
      const whose = items.size > 0 ? ` of ${quoteAll([...items].slice(0, NAMED_ITEMS))}${more}` : "";
      return problemIn(
        file,
        "warning",
        "not-imported",
        `cannot use ${what}${whose}: ${reason} ${instead[what] ?? ""}`.trimEnd(),
      );
    });
  }
}
