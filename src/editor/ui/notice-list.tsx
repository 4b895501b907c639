import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import { createContext, type VNode } from "preact";
import { useContext } from "preact/hooks";
import type { Notice, Notices } from "../core/notices.ts";
import { IconButton } from "./controls.tsx";

const BRIEF_NOTICE_MS = 4000;

/** An error, or a notice with more to read or to do, stays until it is closed or replaced. */
const stays = ({ kind, details, action }: Notice): boolean => kind === "error" || Boolean(details?.length || action);

/** From now on, closes each of the other notices a few seconds after it was shown. */
export function expireNotices(notices: Notices): void {
  const timed = new WeakSet<Notice>();
  notices.shown.subscribe((shown) => {
    for (const [topic, notice] of shown) {
      if (stays(notice) || timed.has(notice)) continue;
      timed.add(notice);
      setTimeout(() => notices.shown.peek().get(topic) === notice && notices.close(topic), BRIEF_NOTICE_MS);
    }
  });
}

export const NoticesContext = createContext<Notices | undefined>(undefined);

/** The modal dialogs that are open. Nothing outside the last can be seen whole, or be pressed. */
export const modals = signal<readonly object[]>([]);

/** Shows the notices. The view has such a list and so has each modal dialog, but only the one in front shows. */
export function NoticeList({ within }: { within?: object }): VNode | null {
  const notices = useContext(NoticesContext);
  if (!notices || within !== modals.value.at(-1)) return null;
  return (
    <div class="notices" aria-live="polite">
      {[...notices.shown.value].map(([topic, notice]) => {
        const { text, kind, details, action } = notice;
        return (
          <div
            key={topic}
            class={`floating ${kind} ${stays(notice) ? "stays" : ""}`}
            role={kind === "error" ? "alert" : "status"}
          >
            <div>
              <p>{text}</p>
              {details?.map((line) => (
                <p key={line} class="detail">
                  {line}
                </p>
              ))}
            </div>
            {action && (
              <button type="button" class="filled" onClick={() => [notices.close(topic), action.run()]}>
                {action.label}
              </button>
            )}
            {stays(notice) && <IconButton label="Dismiss" tip="" icon={X} onClick={() => notices.close(topic)} />}
          </div>
        );
      })}
    </div>
  );
}
