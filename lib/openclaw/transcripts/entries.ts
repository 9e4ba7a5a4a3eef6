// Places a log's entries in their session's tree.
import { Hash, hashText } from "../../text/hash";
import { type Fields, fieldsOf, sizeOf, textOf, timeOf } from "./fields";
import { addInjected, addMessage, addSummary, finishItem, noteNestedTool, type Place, startItem } from "./messages";
import type { Transcript } from "./transcript";

/** How far one log has got. A session can have several logs, and each can be continued later. */
export interface LogPosition {
  /** The item that an entry with no parent of its own follows. */
  last: number;
  lastId: string;
  /** An entry with no id is known by the key of the one before it. */
  lastKey: number;
  /** For an entry with no time of its own. */
  lastTime: number;
  /** Transcript entries so far, headers included. */
  entries: number;
  /** The id in the last header. */
  header: string;
}

export const startOfLog = (time: number): LogPosition => ({
  last: -1,
  lastId: "",
  lastKey: 0,
  lastTime: time,
  entries: 0,
  header: "",
});

const ITEM_TYPES: unknown[] = ["message", "custom_message", "compaction", "branch_summary", "reset"];
const OTHER_TYPES: unknown[] = ["custom", "model_change", "thinking_level_change", "leaf", "label", "session_info"];

/** An unknown parent, lost with a damaged line, is taken to be the entry before. */
function parentItem(transcript: Transcript, id: unknown, position: LogPosition): number {
  if (id === null) return -1;
  if (id === position.lastId) return position.last;
  const link = typeof id === "string" ? transcript.links.get(hashText(id)) : undefined;
  if (link === undefined) return position.last;
  return link < 0 ? ~link - 1 : link;
}

function firstKeptItem(transcript: Transcript, entry: Fields): number {
  const id = textOf(entry.firstKeptEntryId) || `#${sizeOf(entry.firstKeptEntryIndex)}`;
  const link = transcript.links.get(hashText(id)) ?? transcript.items.length;
  return link < 0 ? ~link : link;
}

function addItem(entry: Fields, message: Fields, place: Place): number {
  if (entry.excludeFromContext === true || message.excludeFromContext === true) {
    noteNestedTool(place.transcript, fieldsOf(entry.details ?? message.details));
    return place.parent;
  }
  switch (entry.type) {
    case "custom_message":
      return addInjected(entry.content, place);
    case "compaction":
      return addSummary(entry.summary, place, firstKeptItem(place.transcript, entry));
    case "branch_summary":
      return addSummary(entry.summary, place, -1);
    case "reset":
      return finishItem(startItem("reset", place), place, "");
    default:
      return addMessage(message, place);
  }
}

/** Ids alone are not unique: proxies, mocks and repairs reuse them. */
function entryKey(identity: Hash, time: number, message: Fields): number {
  const usage = fieldsOf(message.usage);
  for (const name in usage) {
    const count = usage[name];
    if (typeof count === "number") identity.integer(count);
  }
  return identity.integer(time).text(textOf(message.responseId)).value();
}

function readHeader(transcript: Transcript, header: Fields, position: LogPosition): void {
  const time = timeOf(header.timestamp);
  if (textOf(header.id) !== position.header) position.last = -1;
  position.header = textOf(header.id);
  position.lastTime = time || position.lastTime;
  position.entries++;
  transcript.facts.startedAt ||= time;
  if (textOf(header.parentSession)) transcript.facts.forked = true;
}

export function addEntry(
  transcript: Transcript,
  entry: Fields,
  position: LogPosition,
  secrets: readonly string[],
): void {
  const { type } = entry;
  if (type === "session") {
    readHeader(transcript, entry, position);
    return;
  }
  const message = fieldsOf(entry.message);
  const mayBeItem = type === "message" || type === undefined ? message.role !== undefined : ITEM_TYPES.includes(type);
  if (!mayBeItem && !OTHER_TYPES.includes(type) && position.entries === 0) return;

  const id = textOf(entry.id);
  const parent = parentItem(transcript, type === "leaf" ? entry.targetId : entry.parentId, position);
  // The earliest format has no ids, and refers to entries by their number.
  const identity = new Hash().text(id || `#${position.entries}`);
  const link = identity.value();
  let item = parent;
  if (mayBeItem) {
    const time = timeOf(message.timestamp) || timeOf(entry.timestamp);
    const key = entryKey(id ? identity : new Hash().integer(position.lastKey), time, message);
    position.lastKey = key;
    position.lastTime = time || position.lastTime;
    item =
      transcript.itemByKey.get(key) ??
      addItem(entry, message, { transcript, parent, time: position.lastTime, fallbackKey: time ? 0 : key, secrets });
    if (item !== parent) transcript.itemByKey.set(key, item);
  } else if (type === "model_change") {
    transcript.turn.provider = textOf(entry.provider);
    transcript.turn.model = textOf(entry.modelId);
  }
  transcript.links.set(link, item === parent ? ~(parent + 1) : item);
  position.last = item;
  position.lastId = id;
  position.entries++;
}
