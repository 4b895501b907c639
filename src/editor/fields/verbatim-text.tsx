import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface VerbatimProps {
  label: string;
  value: string;
  isLong?: boolean;
  onChange(value: string): void;
}

/** After a pause this long, what has been typed counts, so that it is in the draft if the tab dies. */
const PAUSE_MS = 1000;

/**
 * Takes text exactly as it is typed, spaces at the ends included. Text that has a line break gets several lines even if it
 * is not long, since a one-line field would drop the break.
 */
export function VerbatimText({ label, value, isLong, onChange }: VerbatimProps): VNode {
  const field = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const pause = useRef(0);
  const hasLines = isLong || /[\r\n]/.test(value);
  useLayoutEffect(() => {
    if (field.current) field.current.value = value;
    return () => clearTimeout(pause.current);
  }, [value, hasLines]);
  const accept = (): void => {
    clearTimeout(pause.current);
    if (field.current && field.current.value !== value) onChange(field.current.value);
  };
  const onInput = (event: InputEvent): void => {
    clearTimeout(pause.current);
    if (!event.isComposing) pause.current = window.setTimeout(accept, PAUSE_MS);
  };
  const props = { ref: field, "aria-label": label, onChange: accept, onInput };
  return hasLines ? <textarea rows={3} {...props} /> : <input type="text" {...props} />;
}
