import { X } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./controls.tsx";
import { modals, NoticeList } from "./notice-list.tsx";

interface DialogProps {
  title: string;
  onClose(): void;
  /** `side` leaves the level in sight, for settings that show at once. `card` also leaves the camera free. */
  kind: "side" | "card" | "middle" | "wide" | "sheet" | "columns";
  footer?: ComponentChildren;
  children: ComponentChildren;
}

export function Dialog({ title, onClose, kind, footer, children }: DialogProps): VNode {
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
  const close = (): void => {
    (document.activeElement as HTMLElement | null)?.blur();
    onClose();
  };
  return (
    <dialog
      ref={dialog}
      class={kind}
      aria-label={title}
      // A file chooser that is dismissed sends the same event, from within.
      onCancel={(event) => event.target === dialog.current && close()}
      onPointerDown={(event) => kind !== "card" && event.target === dialog.current && close()}
    >
      <header>
        <h2>{title}</h2>
        <IconButton label="Close" tip="" icon={X} onClick={close} />
      </header>
      <div class="body">{children}</div>
      {footer && <footer>{footer}</footer>}
      <NoticeList within={dialog} />
    </dialog>
  );
}
