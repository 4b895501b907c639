import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { ignoringProblems } from "../../base/problem.ts";
import type { GameListing } from "../../protocol/messages.ts";
import { ask } from "../server/requests.ts";

const listing = signal<GameListing | undefined>(undefined);
let isAsking = false;

/** Asks the server for the game's files. Controls that ask together share one answer. */
export async function refreshListing(): Promise<void> {
  if (isAsking) return;
  isAsking = true;
  const answer = await ignoringProblems(ask<GameListing>("game-files"));
  isAsking = false;
  // With no list, a path can still be typed.
  listing.value = answer ?? listing.peek() ?? { files: [] };
}

/** The files of the game and of the project. They are listed again whenever the person comes back from another window. */
export function useGameListing(): GameListing | undefined {
  useEffect(() => {
    const refresh = (): void => void refreshListing();
    refresh();
    window.addEventListener("focus", refresh);
    return () => window.removeEventListener("focus", refresh);
  }, []);
  return listing.value;
}
