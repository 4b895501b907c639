import { expose } from "comlink";
import { checkWalking } from "./walk-check.ts";

expose(checkWalking);
