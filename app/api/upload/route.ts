// One file of a drop, streamed to disk.
import type { ReadableStream } from "node:stream/web";
import { receiveFile } from "@/lib/intake/upload";
import { findDrop } from "@/lib/server/open-drops";
import { answer } from "@/lib/server/serve";

export function PUT(request: Request): Promise<Response> {
  const params = new URL(request.url).searchParams;
  const content = (request.body ?? new Blob().stream()) as ReadableStream<Uint8Array>;
  const file = { modified: Number(params.get("modified")) || 0, bytes: Number(request.headers.get("content-length")) };
  return answer(() => receiveFile(findDrop(params.get("drop") ?? ""), params.get("path") ?? "", content, file));
}
