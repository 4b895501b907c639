import { type LucideIcon, Minus, Plus } from "lucide-preact";
import type { ComponentChildren, RefObject, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Problem } from "../../base/problem.ts";

export interface ButtonProps {
  label: string;
  icon: LucideIcon;
  onClick(): unknown;
  /** Shows the label beside the icon, rather than only as a tip. */
  wide?: boolean;
  tip?: string;
  pressed?: boolean;
  disabled?: boolean;
  class?: string;
}

export function IconButton({
  label,
  icon: Icon,
  onClick,
  wide,
  tip = label,
  pressed,
  disabled,
  class: kind = "",
}: ButtonProps): VNode {
  return (
    <button
      type="button"
      class={`${wide ? "" : "icon"} ${kind}`}
      aria-label={label}
      data-tip={tip}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={onClick}
    >
      <Icon size={17} aria-hidden="true" />
      {wide && <span>{label}</span>}
    </button>
  );
}

interface NumberProps {
  label: string;
  value: number;
  onChange(value: number): void;
  min?: number;
  max?: number;
  /** Accepts any number, and not only a whole one. */
  decimal?: boolean;
}

function show(field: HTMLInputElement, value: string): void {
  field.value = value;
  field.setCustomValidity("");
}

/** Puts a value in a field when the value changes, and not each time that it is drawn, which would undo typing. */
function useShown(value: string): RefObject<HTMLInputElement | null> {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (field.current) show(field.current, value);
  }, [value]);
  return field;
}

/** What is typed counts on Enter or on leaving the field, and is brought within the limits. */
export function NumberInput({ label, value, onChange, min = -1e6, max = 1e6, decimal }: NumberProps): VNode {
  const accept = (input: HTMLInputElement): void => {
    const typed = decimal ? input.valueAsNumber : Math.round(input.valueAsNumber);
    const next = Number.isNaN(typed) ? value : Math.min(Math.max(typed, min), max);
    input.value = String(next);
    if (next !== value) onChange(next);
  };
  return (
    <input
      ref={useShown(String(value))}
      type="number"
      aria-label={label}
      min={min}
      max={max}
      step={decimal ? "any" : 1}
      onChange={(event) => accept(event.currentTarget)}
    />
  );
}

export function Stepper(props: NumberProps & { caption?: string }): VNode {
  const { label, caption = label, value, onChange, min = -Infinity, max = Infinity } = props;
  return (
    <div class="stepper">
      {caption && <span>{caption}</span>}
      <IconButton
        label={`${label}: less`}
        tip=""
        icon={Minus}
        disabled={value <= min}
        onClick={() => onChange(value - 1)}
      />
      <NumberInput {...props} />
      <IconButton
        label={`${label}: more`}
        tip=""
        icon={Plus}
        disabled={value >= max}
        onClick={() => onChange(value + 1)}
      />
    </div>
  );
}

interface TextProps {
  placeholder?: string;
  /** With this, the field takes the focus when it appears, and calls this when the focus leaves. */
  onLeave?(): void;
  label: string;
  value: string;
  onChange(value: string): void;
  /** Says what is wrong with a value, if anything is. Such a value is not accepted. */
  validate(value: string): string | undefined;
}

export function TextInput({ label, value, onChange, validate, placeholder, onLeave }: TextProps): VNode {
  const field = useShown(value);
  const focused = onLeave !== undefined;
  useLayoutEffect(() => {
    if (!focused) return;
    field.current?.focus();
    field.current?.select();
  }, [field, focused]);
  const accept = (input: HTMLInputElement): void => {
    const text = input.value.trim();
    input.setCustomValidity(validate(text) ?? "");
    if (input.reportValidity() && text !== value) onChange(text);
  };
  // Typing a refused text again is no change to the browser, so it is checked on leaving too.
  const leave = (input: HTMLInputElement): void => {
    const text = input.value.trim();
    input.setCustomValidity((text !== value.trim() && validate(text)) || "");
    onLeave?.();
  };
  return (
    <input
      ref={field}
      type="text"
      aria-label={label}
      spellcheck={false}
      placeholder={placeholder}
      onKeyDown={(event) => event.key === "Escape" && show(event.currentTarget, value)}
      onBlur={(event) => leave(event.currentTarget)}
      onInput={(event) => event.currentTarget.setCustomValidity("")}
      onChange={(event) => accept(event.currentTarget)}
    />
  );
}

interface ChoiceProps {
  label: string;
  value: string;
  /** Each option is a value, or a value and its wording. */
  options: readonly (string | readonly [value: string, text: string])[];
  onChange(value: string): void;
}

export function Choice({ label, value, options, onChange }: ChoiceProps): VNode {
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
      {options.map((option) => {
        const [key, text] = typeof option === "string" ? [option, option] : option;
        return (
          <option key={key} value={key}>
            {text}
          </option>
        );
      })}
    </select>
  );
}

interface ColorProps {
  label: string;
  /** It is written as `#rrggbb`. */
  value: string;
  onChange(value: string): void;
}

export function ColorInput({ label, value, onChange }: ColorProps): VNode {
  return (
    <input type="color" aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)} />
  );
}

export function Check({
  label,
  checked,
  onChange,
}: {
  label: string;
  checked: boolean;
  onChange(checked: boolean): void;
}): VNode {
  return (
    <label class="check">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      <span>{label}</span>
    </label>
  );
}

interface PagesProps<K extends string> {
  label: string;
  /** The wording of each page's button. */
  pages: Record<K, string>;
  chosen: { value: K };
}

export function Pages<K extends string>({ label, pages, chosen }: PagesProps<K>): VNode {
  return (
    <fieldset class="pages" aria-label={label}>
      {(Object.keys(pages) as K[]).map((page) => (
        <button key={page} type="button" aria-pressed={page === chosen.value} onClick={() => setter(chosen)(page)}>
          {pages[page]}
        </button>
      ))}
    </fieldset>
  );
}

/** A line of a form. Its controls carry their own labels. */
export function Row({ label, note, children }: { label: string; note?: string; children: ComponentChildren }): VNode {
  return (
    <div class="row">
      <span>{label}</span>
      <div>{children}</div>
      {note && <small>{note}</small>}
    </div>
  );
}

export function ProblemLines({ problems }: { problems: readonly Problem[] }): VNode {
  return (
    <>
      {problems.map(({ severity, message }) => (
        <p key={message} class={severity}>
          {message}
        </p>
      ))}
    </>
  );
}

/** Makes a function that sets a signal, to hand to a control. */
export const setter =
  <T,>(target: { value: T }) =>
  (value: T): void => {
    target.value = value;
  };
