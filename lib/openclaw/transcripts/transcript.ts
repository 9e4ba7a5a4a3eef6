// One session as read so far. Every format feeds it entries; one that it already holds changes nothing.
import type { Call, Conversation, Item } from "../../ledger/facts";
import { HashMap } from "./hash-map";
import { type Preview, packPreviews } from "./previews";
import type { ToolUse } from "./tool-calls";
import type { Era } from "./version-signs";

/** What a transcript says about its session as a whole. */
export interface TranscriptFacts {
  /** The header's time. A fork is younger than the session that it copies. */
  startedAt: number;
  /** The header names a session that this one was forked from. */
  forked?: boolean;
  /** The first thing that the user said, masked. */
  title: string;
  cronJob: string;
  cronName: string;
  era: Era | null;
  /** Of one that was rebuilt from whole requests: see `SessionRecord`. */
  asSent?: boolean;
  /** Equal for sessions that were rebuilt from one log, whose calls are distinct however alike they look. */
  log?: string;
  /** Its log gave no times. */
  undated?: boolean;
}

/** What the next entry needs to know about the last ones. */
export interface OpenTurn {
  /** Calls that wait for their result, by id. */
  toolUses: Map<string, ToolUse>;
  /** The reply that finished the last turn; -1 if there is none. */
  finishedBy: number;
  /** The last user item that began with a slash; -1 if there is none. */
  command: number;
  /** From the last `model_change`, for replies that name no model. */
  provider: string;
  model: string;
}

export interface Transcript extends Conversation {
  facts: TranscriptFacts;
  turn: OpenTurn;
  /** The item of each entry, by a hash that recognises the entry when it is read again. */
  itemByKey: HashMap;
  /** By the hash of an entry's id: its item, or for an entry that is none, `~n` where it comes after item `n - 1`. */
  links: HashMap;
  /** For each call, a hash that its copies in other sessions share; 0 if it is a copy within this one. */
  callKeys: number[];
  callByKey: HashMap;
  packedPreviews: Buffer[];
  recentPreviews: Preview[];
}

export function newTranscript(): Transcript {
  return {
    items: [],
    calls: [],
    facts: { startedAt: 0, title: "", cronJob: "", cronName: "", era: null },
    turn: { toolUses: new Map(), finishedBy: -1, command: -1, provider: "", model: "" },
    itemByKey: new HashMap(),
    links: new HashMap(),
    callKeys: [],
    callByKey: new HashMap(),
    packedPreviews: [],
    recentPreviews: [],
  };
}

/** A preview is a slice that keeps its whole message in memory, so only a few may wait to be packed. */
const MAX_RECENT_PREVIEWS = 32;

export function appendItem(transcript: Transcript, item: Item, preview: Preview): number {
  if (transcript.recentPreviews.push(preview) >= MAX_RECENT_PREVIEWS || item.chars > 2 ** 20) {
    transcript.packedPreviews.push(packPreviews(transcript.recentPreviews.splice(0)));
  }
  return transcript.items.push(item) - 1;
}

export function appendCall(transcript: Transcript, call: Call, key: number): void {
  const repeated = transcript.callByKey.get(key) !== undefined;
  if (repeated) call.status = "copy";
  else transcript.callByKey.set(key, transcript.calls.length);
  transcript.callKeys.push(repeated ? 0 : key);
  transcript.calls.push(call);
}

export const allPreviews = (transcript: Transcript): Buffer =>
  Buffer.concat([...transcript.packedPreviews, packPreviews(transcript.recentPreviews)]);
