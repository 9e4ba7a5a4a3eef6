// A drop on the page: begun, filled file by file through /api/upload, then imported or discarded.
import { randomUUID } from "node:crypto";
import { finishDrop } from "../../intake/finish-drop";
import { beginDrop, discardDrop } from "../../intake/upload";
import { runningDashboard } from "../context";
import { openDrops, takeDrop } from "../open-drops";
import type { Api } from "../serve";

export const dropsApi = {
  async begin(_: null, { dataDir }) {
    const id = randomUUID();
    openDrops.set(id, await beginDrop(dataDir));
    return id;
  },
  finish: (id: string, { store }) =>
    runningDashboard().track((onProgress) => finishDrop(store, takeDrop(id), onProgress)),
  discard: (id: string) => discardDrop(takeDrop(id)),
} satisfies Api;
