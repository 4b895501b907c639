import type { LucideIcon } from "lucide-preact";
import type { VNode } from "preact";
import type { Command, PanelProps } from "../app.ts";
import { isAvailableIn, wordingFor } from "../core/level-kinds.ts";
import type { ButtonProps } from "../ui/controls.tsx";
import { IconButton } from "../ui/controls.tsx";

const IS_MAC = /Mac/.test(navigator.userAgent);
const SIGNS: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  PageUp: "Page Up",
  PageDown: "Page Down",
};

export const keyLabel = (key: string): string => SIGNS[key] ?? (IS_MAC ? key.replace("Ctrl+", "⌘") : key);

/** A button that runs a command, and shows its key in its tip. It is left out in a level that lacks the command. */
export function CommandButton({
  app,
  command,
  ...rest
}: PanelProps & { command: Command; icon: LucideIcon } & Partial<ButtonProps>): VNode | null {
  if (!isAvailableIn(app.editor.level, command)) return null;
  const label = wordingFor(app.editor.level, command.label);
  const tip = `${rest.tip ?? rest.label ?? label}  (${keyLabel(command.keys[0])})`;
  return (
    <IconButton
      label={label}
      onClick={() => command.run(app)}
      disabled={command.when?.(app) === false}
      {...rest}
      tip={tip}
    />
  );
}
