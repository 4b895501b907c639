import { useSignal } from "@preact/signals";
import { CircleCheck, TriangleAlert } from "lucide-preact";
import type { VNode } from "preact";
import type { Problem } from "../../base/problem.ts";
import { counted } from "../../base/problem.ts";
import { boxOfCell, to3D } from "../../base/space.ts";
import type { Cell } from "../../model/cell.ts";
import { checkSpawn } from "../../resolve/3d/spawn.ts";
import type { App } from "../app.ts";
import { mendOf } from "../model/deck-mend.ts";
import { IconButton, type PanelProps, setter } from "./controls.tsx";

function levelProblems({ editor, stage }: App): Problem[] {
  const { links } = editor.session;
  if (editor.isFlat) {
    const ofTerrain = [...editor.terrains.values()].flatMap((terrain) => editor.artOf(terrain).problems);
    // An image may serve several rules and terrain.
    return [...new Set([...links.sheets.problemsIn(editor.project.parts), ...ofTerrain, ...stage.problems.value])];
  }
  return [
    ...editor.level.layers.flatMap((layer) => links.problemsOf(layer)),
    ...links.kits.problemsIn(editor.project),
    ...(editor.project.atlases ?? []).flatMap((atlas) => links.atlases.problemsOf(atlas)),
    ...editor.skinProblems.value,
    ...stage.problems.value,
    ...checkSpawn(editor.level, editor.shownLayers),
  ];
}

function MendButton({ app: { editor, flat }, problem }: PanelProps & { problem: Problem }): VNode | null {
  const { problems, closed } = flat.survey.findings.value;
  const deck = problem.cell && closed[problems.indexOf(problem)];
  const mend = deck && String(deck.cells[0]) === String(problem.cell) && mendOf(editor, deck);
  if (!mend) return null;
  return (
    <button type="button" class="filled mend" disabled={editor.playing.value} onClick={mend.run}>
      {mend.label}
    </button>
  );
}

/** A button that counts the problems, and opens their list. */
export function ProblemList({ app }: PanelProps): VNode {
  const { editor, stage } = app;
  const open = useSignal(false);
  const problems = [...levelProblems(app), ...editor.session.exporter.problems.value];
  const visit = ({ cell: place }: Problem): void => {
    if (!place) return;
    const cell = place.length === 2 ? to3D(place) : place;
    const isFaulty = (there: Cell | undefined): unknown =>
      editor.isFlat ? there && !editor.rules.has(there.family) && !editor.terrains.has(there.family) : there?.shape;
    stage.frame(boxOfCell(cell));
    const faulty = editor.shownLayers.findLast((each) => isFaulty(each.get(cell)));
    const layer = faulty ?? editor.shownLayers.find((each) => each.get(cell));
    if (faulty || !editor.isFlat) editor.chooseTool(editor.isFlat ? "part" : "pin");
    editor.pinning.value = layer && { layer, at: cell };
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
        pressed={any && open.value}
        onClick={() => setter(open)(!open.value)}
      />
      {any && open.value && (
        <ul class="floating problems" aria-label="Problems">
          {problems.map((problem) => (
            <li key={problem.message} class={problem.severity}>
              {problem.cell ? (
                <button type="button" onClick={() => visit(problem)}>
                  {problem.message}
                </button>
              ) : (
                <p>{problem.message}</p>
              )}
              <MendButton app={app} problem={problem} />
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
