// Rebuilds a session from logs that repeat its whole history with every request.
import { createHash } from "node:crypto";
import type { Call } from "../../ledger/facts";
import type { PromptReport } from "../../openclaw/setup";
import type { Fields } from "../../openclaw/transcripts/fields";
import { addMessage } from "../../openclaw/transcripts/messages";
import { newTranscript } from "../../openclaw/transcripts/transcript";
import type { RebuiltSession } from "../../store/add-conversation";

/** A message together with all that came before it. Histories share items for as long as they share links. */
export type Link = string;

export const ROOT: Link = "";

export const linkAfter = (previous: Link, identity: unknown): Link =>
  createHash("sha256").update(previous).update(JSON.stringify(identity)).digest("base64url").slice(0, 22);

/** The newest releases put these marks in place of whatever does not fit in a diagnostic record. */
const CUT_MARKS = /"\[(Truncated|Oversized diagnostic JSON redacted)\]"/;

export const wasCut = (value: unknown): boolean => CUT_MARKS.test(JSON.stringify(value ?? null));

export class Thread implements RebuiltSession {
  readonly transcript = newTranscript();
  readonly reports: PromptReport[] = [];
  version = "";
  /** OpenClaw cut messages out of the log. */
  cut = false;
  private readonly items = new Map<Link, number>();
  private lastReport = "";

  constructor(
    readonly sessionId: string,
    readonly key: string,
    private readonly secrets: readonly string[],
  ) {}

  has(link: Link): boolean {
    return this.items.has(link);
  }

  /** A reply becomes a call only if `isCall` says so; otherwise it is history that some other request paid for. */
  add(
    message: Fields,
    at: { link: Link; after: Link; time: number; callKey?: number },
    isCall: (call: Call) => boolean,
  ): void {
    const { transcript, secrets } = this;
    const known = transcript.calls.length;
    const parent = this.items.get(at.after) ?? -1;
    const item = addMessage(message, { transcript, parent, time: at.time, fallbackKey: at.callKey ?? 0, secrets });
    this.items.set(at.link, item);
    const call = transcript.calls[known];
    if (!call || isCall(call)) return;
    transcript.calls.pop();
    transcript.callKeys.pop();
  }

  /** Keeps the report if the prompt has changed since the last. */
  describe(report: PromptReport): void {
    const sizes = JSON.stringify({ ...report, time: 0 });
    if (sizes !== this.lastReport) this.reports.push(report);
    this.lastReport = sizes;
  }
}

export interface LogContext {
  secrets: readonly string[];
  /** For records with no time of their own. */
  modified: number;
}

/** Takes a log's records in order, and gives its sessions at the end. */
export interface LogReader {
  read(record: Fields): void;
  finish(): Thread[];
}
