import { expose } from "comlink";
import { WalkCheckSession } from "./walk-check.ts";

expose(new WalkCheckSession());
