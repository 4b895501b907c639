import "./no-eval.ts";
import { effect } from "@preact/signals";
import { render } from "preact";
import type { App } from "./app.ts";
import { View2D } from "./2d/view.ts";
import { listenToKeyboard } from "./input/keyboard.ts";
import { Editor } from "./core/editor.ts";
import { Session } from "./saving/session.ts";
import { NoticesContext } from "./ui/notice-list.tsx";
import { Workspace } from "./workspace/workspace.tsx";
import { Mouse } from "./input/mouse.ts";
import { View3D } from "./3d/view.ts";

async function start(): Promise<App> {
  const editor = new Editor(await Session.open());
  const viewport = new View3D(editor);
  const flat = new View2D(editor);
  const mouse = new Mouse(editor, viewport, flat);
  const app: App = {
    editor,
    viewport,
    flat,
    get stage() {
      return mouse.stage;
    },
    mouse,
    held: new Set(),
  };
  listenToKeyboard(app);
  effect(() => {
    document.title = `${editor.session.storage.hasUnsavedWork ? "• " : ""}${editor.level.name} - Tilewright`;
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
