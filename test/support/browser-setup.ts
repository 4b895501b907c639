import { chromium } from "playwright-core";
import { findProgram } from "../../scripts/programs.ts";

/** WebGL is drawn in software. So is the page, which takes longer by way of an emulated graphics card. */
const SOFTWARE = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-compositing"];
/** Pages of Chromium's own, which it would load unseen in each new profile, and a process kept in reserve. */
const UNUSED_FEATURES = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess";

async function launchOptions(executablePath, flags = []) {
  // Only the last list of disabled features counts, and Playwright's own can be had only from a launch.
  const trial = await chromium.launchServer({ executablePath, host: "127.0.0.1" });
  const disabled = trial.process().spawnargs.find((arg) => arg.startsWith("--disable-features="));
  await trial.close();
  return { executablePath, args: [...SOFTWARE, ...flags, `${disabled},${UNUSED_FEATURES}`] };
}

/** Starts a Chromium of its own, for a test outside test/browser or one that needs further flags. */
export const launchChromium = async (executablePath, flags = []) =>
  chromium.launch(await launchOptions(executablePath, flags));

/** Starts the one Chromium that all files in test/browser connect to. Without Chromium, those files skip themselves. */
export default async function setup({ provide }) {
  const path = findProgram("chromium");
  if (!path) return;
  const server = await chromium.launchServer({ ...(await launchOptions(path)), host: "127.0.0.1" });
  provide("chromiumEndpoint", server.wsEndpoint());
  return () => server.close();
}
