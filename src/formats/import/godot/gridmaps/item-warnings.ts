import { getOrInsert } from "../../../../base/collections.ts";
import { counted, type Problem, problemIn, problemsOf, quoteAll, reasonIn } from "../../../../base/problem.ts";

const NAMED_ITEMS = 3;

/** The parts of a library that may be left out, worded for use in a message. */
export const PART = {
  library: "the MeshLibrary",
  items: "the items",
  mesh: "the mesh",
  shapes: "the collision shapes",
};

interface Failure {
  file: string;
  what: string;
  /** Only missing files give several reasons for one warning. */
  reasons: Set<string>;
  items: Set<string>;
}

/**
 * Collects what could not be read of a library's items. Each reason gives one warning, however many items it concerns.
 */
export class ItemWarnings {
  private readonly failures = new Map<string, Failure>();

  /** Runs `work` for an item. If the input is at fault, it notes that `what` is left out, and returns undefined. */
  async attempt<T>(
    file: string,
    what: string,
    item: string | undefined,
    work: () => Promise<T>,
  ): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      for (const problem of problemsOf(error)) {
        const reason = reasonIn(file, problem);
        const key = JSON.stringify([file, what, problem.code === "missing-file" || reason]);
        const { reasons, items } = getOrInsert(
          this.failures,
          key,
          (): Failure => ({ file, what, reasons: new Set(), items: new Set() }),
        );
        reasons.add(reason);
        if (item !== undefined) items.add(item);
      }
      return undefined;
    }
  }

  /**
   * Returns the warnings. `withoutMesh` is a sentence that says what becomes of an item whose mesh could not be read.
   */
  problems(withoutMesh: string): Problem[] {
    const instead: Record<string, string | undefined> = {
      [PART.library]: withoutMesh,
      [PART.mesh]: withoutMesh,
      [PART.shapes]: "Until then, bodies collide with the mesh.",
    };
    return [...this.failures.values()].map(({ file, what, reasons, items }) => {
      const [first, ...others] = reasons;
      const reason = others.length > 0 ? `${first} The same goes for ${counted(others.length, "more file")}.` : first;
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
