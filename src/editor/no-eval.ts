/**
 * The page's security policy forbids `eval`. Zod would try it as each schema is made, and Firefox logs that as an
 * error.
 */
import * as z from "zod";

z.config({ jitless: true });
