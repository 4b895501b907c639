import { CircleCheck, TriangleAlert } from "lucide-preact";
import type { VNode } from "preact";
import type { Fix, Problem } from "../../base/problem.ts";
import { counted } from "../../base/problem.ts";
import { boxOfCell } from "../../base/space.ts";
import type { PanelProps } from "../app.ts";
import type { Editor } from "../core/editor.ts";
import { frameEntities } from "../entities/frame-entities.ts";
import { isPlaying } from "../play/playing.ts";
import { IconButton, setter } from "../ui/controls.tsx";
import { actionFor, choicesFor } from "./fixes.ts";
import { showsProblems } from "./open-list.ts";
import { visitProblem } from "./visit-problem.ts";

function FixButton({ editor, fix }: { editor: Editor; fix: Fix }): VNode | null {
  const action = actionFor(editor, fix);
  if (!action) return null;
  return (
    <button type="button" class="filled fix" disabled={isPlaying.value} onClick={action.run}>
      {action.label}
    </button>
  );
}

/** A button that counts the problems, and opens their list. */
export function ProblemList({ app }: PanelProps): VNode {
  const { editor, session, mode } = app;
  const found = [
    ...mode.problems(app),
    ...session.loader.scenes.problemsIn(editor.project),
    ...session.loader.materials.problemsIn(editor.project),
    ...editor.entityIndex.problems,
    ...session.exporter.problems.value,
  ];
  // An export reports the open level's problems too, and each is listed once.
  const problems = [...new Map(found.map((problem) => [problem.message, problem])).values()];
  const visit = (problem: Problem): void => {
    const at = visitProblem(editor, problem);
    // Visiting may open the inspector's dock or another level, so the view is aimed once the page has been laid out again.
    requestAnimationFrame(() =>
      at ? app.view.frame(boxOfCell(at)) : frameEntities(app, editor.entities.selected.value),
    );
  };
  const any = problems.length > 0;
  return (
    <>
      <IconButton
        label={any ? counted(problems.length, "problem") : "No problems"}
        tip=""
        icon={any ? TriangleAlert : CircleCheck}
        wide
        class={any ? "warning" : ""}
        disabled={!any}
        pressed={any && showsProblems.value}
        onClick={() => setter(showsProblems)(!showsProblems.value)}
      />
      {any && showsProblems.value && (
        <ul class="floating problems" aria-label="Problems">
          {problems.map((problem) => (
            <li key={problem.message} class={problem.severity}>
              {problem.cell || problem.entity ? (
                <button type="button" onClick={() => visit(problem)}>
                  {problem.message}
                </button>
              ) : (
                <p>{problem.message}</p>
              )}
              {problem.fix &&
                choicesFor(problem.fix).map((fix, index) => <FixButton key={index} editor={editor} fix={fix} />)}
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
