// A session's sources down to single messages, for the whole session or for one request.
import type { Explanation, Leaf, SourceTotal } from "../../ledger/explanation";
import { explainSession } from "../../openclaw/explain";
import type { SessionDetail } from "../../store/session-detail";
import { countedCalls } from "./counted-calls";

export interface SourcesQuery {
  /** A place among the counted requests; the whole session without it. */
  request?: number;
  /** The source that the user has opened. It comes with all its leaves. */
  open?: { kind: string; name: string };
}

export interface SessionLeaf extends Omit<Leaf, "kind" | "name"> {
  label: string;
  preview: string;
  time: number | null;
}

export interface SessionSource extends SourceTotal {
  leaves: SessionLeaf[];
  leafCount: number;
}

/** Of each other source, the largest by tokens and by dollars: about as many as its tile has room for. */
const LARGEST_LEAVES = 20;

const leavesBySource = new WeakMap<Explanation, Map<string, Leaf[]>>();

const keyOf = ({ kind, name }: { kind: string; name: string }) => `${kind} ${name}`;

function groupedLeaves(explanation: Explanation): Map<string, Leaf[]> {
  const known = leavesBySource.get(explanation);
  if (known) return known;
  const groups = new Map<string, Leaf[]>(explanation.sources.map((source) => [keyOf(source), []]));
  for (const leaf of explanation.leaves()) groups.get(keyOf(leaf))?.push(leaf);
  leavesBySource.set(explanation, groups);
  return groups;
}

function largest(leaves: Leaf[]): Leaf[] {
  const by = (measure: "tokens" | "usd") => leaves.toSorted((a, b) => b[measure] - a[measure]).slice(0, LARGEST_LEAVES);
  return [...new Set([...by("tokens"), ...by("usd")])];
}

export function sessionSources(session: SessionDetail, { request, open }: SourcesQuery): SessionSource[] {
  const { record, pricer, previews } = session;
  const call = request === undefined ? undefined : countedCalls(record)[request];
  const explanation =
    call === undefined ? session.explanation : explainSession(record, pricer, (_, index) => index === call);
  const groups = groupedLeaves(explanation);
  const describe = ({ kind, name, ...leaf }: Leaf): SessionLeaf => ({
    ...leaf,
    label: previews[leaf.item]?.label ?? "",
    preview: previews[leaf.item]?.text ?? "",
    time: record.conversation.items[leaf.item]?.time ?? null,
  });
  return explanation.sources.map((source) => {
    const leaves = groups.get(keyOf(source)) ?? [];
    const shown = open && keyOf(open) === keyOf(source) ? leaves : largest(leaves);
    return { ...source, leaves: shown.map(describe), leafCount: leaves.length };
  });
}
