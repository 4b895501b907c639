import { signal } from "@preact/signals";
import { problemsOf } from "../../base/problem.ts";

interface Notice {
  text: string;
  kind: "info" | "error";
  /** Further lines, under the text. */
  details?: readonly string[];
  action?: { label: string; run(): void };
}

const INFO_MS = 4000;

/** An error, or a notice with more to read or to do, stays until it is closed or superseded. */
export const stays = ({ kind, details, action }: Notice): boolean =>
  kind === "error" || Boolean(details?.length || action);

/** Short messages over the view. */
export class Notices {
  /** By topic. */
  readonly shown = signal<ReadonlyMap<string, Notice>>(new Map());

  show(topic: string, notice: Notice): void {
    this.shown.value = new Map(this.shown.peek()).set(topic, notice);
    if (!stays(notice)) setTimeout(() => this.shown.peek().get(topic) === notice && this.close(topic), INFO_MS);
  }

  tell(text: string): void {
    this.show("info", { text, kind: "info" });
  }

  fail(topic: string, lead: string, error: unknown, action?: Notice["action"]): void {
    const [first, ...others] = problemsOf(error).map(({ message }) => message);
    this.show(topic, {
      kind: "error",
      text: `${lead} ${first}${others.length > 0 ? ` (and ${others.length} more)` : ""}`,
      action,
    });
  }

  close(topic: string): void {
    if (this.shown.peek().has(topic))
      this.shown.value = new Map([...this.shown.peek()].filter(([key]) => key !== topic));
  }
}
