import { LIMITS, tooManyEntries, uploadTooLarge } from "@/lib/intake/limits";
import type { dropsApi } from "@/lib/server/api/drops";
import type { Answer } from "@/lib/server/serve";
import { UserError } from "@/lib/text/text";
import { connect } from "../api";
import type { ChosenFile } from "./chosen-files";
import { messages } from "./messages";

const drops = connect<typeof dropsApi>("drops");

/** Browsers allow six connections to a host; the others keep the page alive. */
const PARALLEL_UPLOADS = 4;

export type Imported = Awaited<ReturnType<typeof drops.finish>>;

/** Streams the files to the server and imports them. `onShare` reaches 1 when the upload is over. */
export async function uploadAndImport(
  files: ChosenFile[],
  onShare: (share: number) => void,
  signal: AbortSignal,
): Promise<Imported> {
  const total = files.reduce((sum, { file }) => sum + file.size, 0);
  if (files.length === 0) throw new UserError(messages.nothingUsable);
  if (files.length > LIMITS.entries) throw tooManyEntries(LIMITS);
  if (total > LIMITS.uploadBytes) throw uploadTooLarge(LIMITS);

  const drop = await drops.begin(null);
  const failure = new AbortController();
  const stopped = AbortSignal.any([signal, failure.signal]);
  const queue = files.values();
  const unsent: Imported["warnings"] = [];
  let sent = 0;
  const onBytes = (bytes: number) => {
    sent += bytes;
    onShare(Math.min(sent / total, 0.99));
  };
  async function uploadRest() {
    for (const chosen of queue) {
      stopped.throwIfAborted();
      if (!(await put(drop, chosen, onBytes, stopped)))
        unsent.push({ file: chosen.path, message: messages.unreadable });
    }
  }

  await Promise.allSettled(
    Array.from({ length: PARALLEL_UPLOADS }, () => uploadRest().catch((error) => failure.abort(error))),
  );
  if (stopped.aborted) {
    await drops.discard(drop);
    throw stopped.reason;
  }
  onShare(1);
  const imported = await drops.finish(drop);
  return { ...imported, warnings: [...unsent, ...imported.warnings] };
}

/** False if the browser could not send it. XMLHttpRequest, because `fetch` tells nothing of an upload's progress. */
function put(drop: string, { path, file }: ChosenFile, onBytes: (bytes: number) => void, signal: AbortSignal) {
  return new Promise<boolean>((resolve, reject) => {
    const request = new XMLHttpRequest();
    const abort = () => request.abort();
    let counted = 0;
    request.open("PUT", `/api/upload?${new URLSearchParams({ drop, path, modified: String(file.lastModified) })}`);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded }) => {
      onBytes(loaded - counted);
      counted = loaded;
    };
    request.onloadend = () => {
      signal.removeEventListener("abort", abort);
      const answer: Answer<null> | null = request.response;
      if (answer && "error" in answer) reject(new UserError(answer.error));
      else resolve(answer !== null);
    };
    signal.addEventListener("abort", abort);
    request.send(file);
  });
}
