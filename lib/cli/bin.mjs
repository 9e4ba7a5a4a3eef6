#!/usr/bin/env node
import module from "node:module";
import { resolve } from "node:path";

module.enableCompileCache?.();
process.env.CLAWBACK_BUILT_ROOT = resolve(import.meta.dirname, "../..");
await import("../../dist/main.js");
