import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { Answers, Conflict, ConflictAnswer } from "./merge.ts";

/** What the buttons are called, and what is said of a level that one side deleted. */
export interface ConflictWords {
  choices: Record<ConflictAnswer, string>;
  deletedBy: Record<"mine" | "theirs", string>;
  /** What the choice of "both" does. */
  both: string;
}

interface Props {
  conflicts: readonly Conflict[];
  words: ConflictWords;
  /** Called once each file has its answer. */
  onAnswered(answers: Answers): unknown;
}

/** Lists the files that two sides have both changed, with a choice for each. */
export function ConflictList({ conflicts, words, onAnswered }: Props): VNode {
  const answers = useSignal<Answers>(new Map());
  const choose = (path: string, choice: ConflictAnswer): void => {
    const all = new Map(answers.value).set(path, choice);
    const isComplete = conflicts.every((conflict) => all.has(conflict.path));
    answers.value = isComplete ? new Map() : all;
    if (isComplete) onAnswered(all);
  };
  const notes = [
    ...(conflicts.length > 1 ? ["Choose for each file. Nothing changes until all have an answer."] : []),
    ...(conflicts.some(({ choices }) => choices.includes("both")) ? [words.both] : []),
  ];
  return (
    <>
      <ul class="conflicts">
        {conflicts.map(({ path, title, deletedBy, choices }) => (
          <li key={path} aria-label={path}>
            <p class="grow">
              <b>{title}</b>
              <small>{deletedBy ? `${path}, ${words.deletedBy[deletedBy]}` : path}</small>
            </p>
            {choices.map((choice) => (
              <button
                key={choice}
                type="button"
                class="filled"
                aria-pressed={answers.value.get(path) === choice}
                onClick={() => choose(path, choice)}
              >
                {deletedBy ? (choice === deletedBy ? "Delete the level" : "Keep the level") : words.choices[choice]}
              </button>
            ))}
          </li>
        ))}
      </ul>
      {notes.length > 0 && <small>{notes.join(" ")}</small>}
    </>
  );
}
