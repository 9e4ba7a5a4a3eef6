// A transcript in the form that is stored, sent between threads, and opened again when its log has grown.
import { HashMap } from "../openclaw/transcripts/hash-map";
import { bufferOf } from "../openclaw/transcripts/lines";
import type { ToolUse } from "../openclaw/transcripts/tool-calls";
import { allPreviews, type OpenTurn, type Transcript, type TranscriptFacts } from "../openclaw/transcripts/transcript";
import { packConversation, unpackConversation } from "./codec";
import { jsonSection, packSections, SectionReader } from "./sections";

export interface TranscriptBlobs {
  callKeys: Uint8Array;
  conversation: Uint8Array;
  resume: Uint8Array;
  previews: Uint8Array;
}

export interface PackedTranscript {
  blobs: TranscriptBlobs;
  facts: TranscriptFacts;
  firstAt: number;
  lastAt: number;
  distinctCalls: number;
}

type StoredTurn = Omit<OpenTurn, "toolUses"> & { toolUses: [string, ToolUse][] };

export function packTranscript(transcript: Transcript): PackedTranscript {
  const { calls, facts, turn, itemByKey, links, callKeys } = transcript;
  const storedTurn: StoredTurn = { ...turn, toolUses: [...turn.toolUses] };
  return {
    blobs: {
      callKeys: packSections([new Float64Array(callKeys)]),
      conversation: packConversation(transcript),
      resume: packSections([jsonSection(storedTurn), ...itemByKey.toArrays(), ...links.toArrays()]),
      previews: new Uint8Array(allPreviews(transcript)),
    },
    facts,
    firstAt: calls.reduce((first, call) => Math.min(first, call.time), calls[0]?.time ?? 0),
    lastAt: calls.reduce((last, call) => Math.max(last, call.time), 0),
    distinctCalls: callKeys.filter((key) => key !== 0).length,
  };
}

export function reopenTranscript(blobs: TranscriptBlobs, facts: TranscriptFacts): Transcript {
  const resume = new SectionReader(blobs.resume);
  const turn = resume.json<StoredTurn>();
  const callKeys = new SectionReader(blobs.callKeys).floats();
  return {
    ...unpackConversation(blobs.conversation),
    facts: { ...facts },
    turn: { ...turn, toolUses: new Map(turn.toolUses) },
    itemByKey: HashMap.of(resume.floats(), resume.integers()),
    links: HashMap.of(resume.floats(), resume.integers()),
    callKeys: [...callKeys],
    callByKey: HashMap.of(callKeys, Int32Array.from(callKeys.keys())),
    packedPreviews: [bufferOf(blobs.previews)],
    recentPreviews: [],
  };
}
