import type { VNode } from "preact";
import type { Questions } from "../core/notices.ts";
import { Dialog } from "./dialog.tsx";

export function QuestionDialog({ questions }: { questions: Questions }): VNode | null {
  const question = questions.open.value;
  if (!question) return null;
  const { title, text, items, note, action, isDestructive, answer } = question;
  const footer = (
    <>
      <span class="grow" />
      <button type="button" onClick={() => answer(false)}>
        Cancel
      </button>
      <button type="button" class={isDestructive ? "filled danger" : "filled"} onClick={() => answer(true)}>
        {action}
      </button>
    </>
  );
  return (
    <Dialog title={title} kind="middle" onClose={() => answer(false)} footer={footer}>
      <p>{text}</p>
      <ul class="facts">
        {items.map((item) => (
          <li key={item}>{item}</li>
        ))}
      </ul>
      <small>{note}</small>
    </Dialog>
  );
}
