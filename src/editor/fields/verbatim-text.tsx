import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface VerbatimProps {
  label: string;
  value: string;
  isLong?: boolean;
  onChange(value: string): void;
}

/**
 * Takes text exactly as it is typed, spaces at the ends included. It counts when the field is left. Text that has a line
 * break gets several lines even if it is not long, since a one-line field would drop the break.
 */
export function VerbatimText({ label, value, isLong, onChange }: VerbatimProps): VNode {
  const field = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const hasLines = isLong || /[\r\n]/.test(value);
  useLayoutEffect(() => {
    if (field.current) field.current.value = value;
  }, [value, hasLines]);
  const props = {
    ref: field,
    "aria-label": label,
    onChange: () => onChange(field.current?.value ?? value),
  };
  return hasLines ? <textarea rows={3} {...props} /> : <input type="text" {...props} />;
}
