// Reverses stored changes in a draft: to the same bytes where a file is untouched, and by a merge where it is not.
import { basename } from "node:path";
import { applyPatch, structuredPatch } from "diff";
import { parseConfigText } from "../openclaw/config/read";
import type { Draft } from "./draft";
import { readBackup, type StoredChange } from "./journal";
import { rewriteJson5 } from "./json5/rewrite";
import { takeBack, type Versions } from "./merge";

interface Reversal {
  text: string | null;
  drifted: string[];
}

function reverseConfig(path: string, { before, written, now }: Versions<string>): Reversal {
  const parse = (text: string) => parseConfigText(text, path);
  const { value = {}, drifted } = takeBack({ before: parse(before), written: parse(written), now: parse(now) });
  return { text: rewriteJson5(now, value, before), drifted };
}

function reverseLines(path: string, { before, written, now }: Versions<string>): Reversal {
  const text = applyPatch(now, structuredPatch(path, path, written, before, "", "", { context: 1 }));
  return text === false ? { text: now, drifted: [basename(path)] } : { text, drifted: [] };
}

function reverse(dir: string, change: StoredChange, now: string | null): Reversal {
  const before = readBackup(dir, change.before);
  const written = readBackup(dir, change.after);
  if (now === written) return { text: before, drifted: [] };
  if (now === before || now === null || before === null || written === null) {
    return { text: now, drifted: [basename(change.path)] };
  }
  return (change.config ? reverseConfig : reverseLines)(change.path, { before, written, now });
}

/** Returns the keys and files that were changed again since, and are left as they are. */
export function takeBackFiles(dir: string, changes: StoredChange[], draft: Draft): string[] {
  return changes.flatMap((change) => {
    const { text, drifted } = reverse(dir, change, draft.read(change.path));
    draft.write(change.path, text);
    return drifted;
  });
}
