import { isCounted } from "../../ledger/facts";
import type { SessionRecord } from "../../openclaw/setup";

/** Indexes of the calls that count in a session. Pages number requests by their place here. */
export const countedCalls = ({ conversation }: SessionRecord): number[] =>
  conversation.calls.flatMap((call, index) => (isCounted(call) ? [index] : []));
