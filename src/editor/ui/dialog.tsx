import { useSignal } from "@preact/signals";
import { X } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./controls.tsx";
import { modals, NoticeList } from "./notice-list.tsx";

interface DialogProps {
  title: string;
  onClose(): void;
  /** `side` leaves the level in sight, for settings that show at once. `card` also leaves the camera free. */
  kind: "side" | "card" | "middle" | "wide" | "sheet" | "columns" | "large" | "full";
  /** Controls that stand beside the title. */
  tools?: ComponentChildren;
  footer?: ComponentChildren;
  children: ComponentChildren;
}

/** A dialog does not close over a value that it has refused, such as a name that is taken. Escape gives that value up. */
export function Dialog({ title, onClose, kind, tools, footer, children }: DialogProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    if (kind === "card") element?.show();
    else {
      element?.showModal();
      modals.value = [...modals.peek(), dialog];
    }
    element?.querySelector<HTMLInputElement>("input[type=text]")?.select();
    element?.querySelector<HTMLElement>(".body :is(input:not([hidden]), select), footer .primary")?.focus();
    // Closing it, rather than only removing it, gives the focus back to where it was.
    return () => {
      element?.close();
      modals.value = modals.peek().filter((other) => other !== dialog);
    };
  }, [kind]);
  const refusal = useSignal<string | undefined>(undefined);
  const findRefused = (): HTMLInputElement | undefined => {
    const fields = [...(dialog.current?.querySelectorAll("input") ?? [])];
    const refused = fields.find(({ validity }) => validity.customError);
    refusal.value = refused?.validationMessage;
    return refused;
  };
  // A refused field may go away with the page that it is on, or be given another value.
  useEffect(() => void findRefused());
  /** What is being typed counts once its field is left. */
  const mayClose = (): boolean => {
    (document.activeElement as HTMLElement | null)?.blur();
    const refused = findRefused();
    refused?.focus();
    return !refused;
  };
  const close = (): unknown => mayClose() && onClose();
  const guardDone = (event: Event): unknown =>
    (event.target as Element).closest("button.primary") && !mayClose() && event.stopPropagation();
  return (
    <dialog
      ref={dialog}
      class={kind}
      aria-label={title}
      // A file chooser that is dismissed sends the same event, from within.
      onCancel={(event) => event.target === dialog.current && [mayClose(), onClose()]}
      onInput={findRefused}
      onChange={findRefused}
      onPointerDown={(event) => kind !== "card" && event.target === dialog.current && close()}
    >
      <header>
        <h2>{title}</h2>
        {tools}
        <IconButton label="Close" tip="" icon={X} onClick={close} />
      </header>
      <div class="body">{children}</div>
      {refusal.value && (
        <p class="refusal error" role="alert">
          {refusal.value}
        </p>
      )}
      {footer && <footer onClickCapture={guardDone}>{footer}</footer>}
      <NoticeList within={dialog} />
    </dialog>
  );
}
