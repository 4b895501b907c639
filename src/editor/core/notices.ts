/** What the editor tells the person, and what it asks. The panels show both. */

import { signal } from "@preact/signals";
import { problemsOf } from "../../base/problem.ts";

export interface Notice {
  text: string;
  kind: "info" | "error";
  /** Further lines, shown under the text. */
  details?: readonly string[];
  action?: { label: string; run(): void };
}

/** Short messages over the view. A notice replaces the earlier one with the same topic. */
export class Notices {
  readonly shown = signal<ReadonlyMap<string, Notice>>(new Map());

  show(topic: string, notice: Notice): void {
    this.shown.value = new Map(this.shown.peek()).set(topic, notice);
  }

  tell(text: string): void {
    this.show("info", { text, kind: "info" });
  }

  /** Shows the first problem that an error carries, after a sentence that says what failed. */
  fail(topic: string, lead: string, error: unknown, action?: Notice["action"]): void {
    const [first, ...others] = problemsOf(error).map(({ message }) => message);
    const text = `${lead} ${first}${others.length > 0 ? ` (and ${others.length} more)` : ""}`;
    this.show(topic, { kind: "error", text, action });
  }

  close(topic: string): void {
    if (this.shown.peek().has(topic))
      this.shown.value = new Map([...this.shown.peek()].filter(([key]) => key !== topic));
  }
}

export interface Question {
  title: string;
  text: string;
  /** The things to check before answering, such as a path. */
  items: string[];
  note: string;
  /** The label of the button that says yes. */
  action: string;
  isDestructive?: boolean;
}

/** Asks questions whose answer is yes or no, one at a time. */
export class Questions {
  readonly open = signal<(Question & { answer(isYes: boolean): void }) | undefined>(undefined);

  /** If an earlier question is still open, it is answered with no. */
  confirm(question: Question): Promise<boolean> {
    this.open.value?.answer(false);
    return new Promise((resolve) => {
      const answer = (isYes: boolean): void => {
        this.open.value = undefined;
        resolve(isYes);
      };
      this.open.value = { ...question, answer };
    });
  }
}
