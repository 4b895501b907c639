import { expose } from "comlink";
import { DraftWriter } from "./draft-text.ts";

expose(new DraftWriter());
