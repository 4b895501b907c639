import type { LevelKind } from "../model/level.ts";
import { Art2D } from "./2d/art.ts";
import { MODE_2D } from "./2d/mode.ts";
import { MODE_3D } from "./3d/mode.ts";
import type { EditorMode } from "./app.ts";
import { expireNotices } from "./ui/notice-list.tsx";
import "./no-eval.ts";
import { effect } from "@preact/signals";
import { render } from "preact";
import { View2D } from "./2d/view.ts";
import { View3D } from "./3d/view.ts";
import type { App } from "./app.ts";
import { listenToKeyboard } from "./input/keyboard.ts";
import { Mouse } from "./input/mouse.ts";
import { reopenLastLevel } from "./levels/last-level.ts";
import { Session } from "./saving/session.ts";
import { NoticesContext } from "./ui/notice-list.tsx";
import { Workspace } from "./workspace/workspace.tsx";

const MODES: Record<LevelKind, EditorMode> = { "2d": MODE_2D, "3d": MODE_3D };

async function start(): Promise<App> {
  const session = await Session.open();
  const { editor } = session;
  reopenLastLevel(editor.document, session.folder);
  const views = {
    "3d": new View3D(editor),
    "2d": new View2D(editor, new Art2D(editor.tiles, editor.document, session.loader.sheets)),
  };
  const app: App = {
    editor,
    session,
    view2D: views["2d"],
    view3D: views["3d"],
    get view() {
      return views[editor.level.kind];
    },
    get mode() {
      return MODES[editor.level.kind];
    },
    mouse: new Mouse(editor, views),
    held: new Set(),
  };
  expireNotices(editor.notices);
  listenToKeyboard(app);
  effect(() => {
    document.title = `${session.saver.hasUnsavedWork ? "• " : ""}${editor.level.name} - Tilewright`;
  });
  // For the browser tests, which need to know where a cell is on the screen. It is no public interface.
  return Object.assign(window, { tilewrightApp: app }).tilewrightApp;
}

const page = await start().then(
  (app) => (
    <NoticesContext.Provider value={app.editor.notices}>
      <Workspace app={app} />
    </NoticesContext.Provider>
  ),
  (error: Error) => (
    <main class="failure">
      <h1>The editor cannot open this project</h1>
      <p role="alert">{error.message}</p>
      <button type="button" class="primary" onClick={() => location.reload()}>
        Try again
      </button>
    </main>
  ),
);
document.body.replaceChildren();
render(page, document.body);
