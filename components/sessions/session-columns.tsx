// The columns of a table of sessions. Their keys are the store's sort keys.
import { CornerDownRight } from "lucide-react";
import Link from "next/link";
import { messages as shell } from "@/components/shell/messages";
import { messages as treemap } from "@/components/treemap/messages";
import { Badge } from "@/components/ui/badge";
import type { Column } from "@/components/ui/data-table";
import type { I18n } from "@/components/ui/i18n";
import { promptTokens } from "@/lib/ledger/facts";
import type { SESSION_SORTS, SessionSummary } from "@/lib/store/results";
import { TRIGGER_LABELS } from "@/lib/text/labels";
import { messages } from "./messages";

/** `nested` rows are sub-agents, shown under their parent. */
export type SessionRow = SessionSummary & { nested?: boolean };

export const tokensOf = ({ tokens }: SessionSummary): number => promptTokens(tokens) + tokens.output;

export const nameOf = ({ name, key, sessionId }: SessionSummary): string => name || key || sessionId;

const andMore = (names: string[]) => (names.length > 1 ? `${names[0]} +${names.length - 1}` : (names[0] ?? ""));

export function sessionColumns({ t, f }: I18n, hrefTo: (path: string) => string) {
  const triggersOf = (row: SessionRow) => andMore(row.triggers.map((trigger) => t(TRIGGER_LABELS[trigger])));
  const modelsOf = (row: SessionRow) => andMore(row.models.map((model) => model.slice(model.lastIndexOf("/") + 1)));
  const muted = (text: string, title = text) => (
    <span title={title} className="text-muted">
      {text}
    </span>
  );
  return {
    name: {
      key: "name",
      header: t(messages.session),
      sortBy: nameOf,
      cell: (row) => (
        <Link
          href={hrefTo(`/sessions/${row.id}`)}
          prefetch={false}
          title={nameOf(row)}
          className="flex items-center gap-1.5 font-medium -outline-offset-2 hover:text-accent"
        >
          {row.nested && <CornerDownRight aria-hidden className="ml-1 size-3.5 shrink-0 text-muted" />}
          <span className="truncate py-1">{nameOf(row)}</span>
        </Link>
      ),
    },
    agent: {
      key: "agent",
      header: t(shell.agent),
      width: 100,
      hideBelow: "md",
      sortBy: (row) => row.agent,
      cell: (row) => muted(row.agent),
    },
    trigger: {
      key: "trigger",
      header: t(shell.trigger),
      width: 116,
      hideBelow: "sm",
      sortBy: triggersOf,
      cell: (row) => row.triggers.length > 0 && <Badge>{triggersOf(row)}</Badge>,
    },
    model: {
      key: "model",
      header: t(shell.model),
      width: 164,
      hideBelow: "md",
      sortBy: modelsOf,
      cell: (row) => muted(modelsOf(row), row.models.join(", ")),
    },
    lastAt: {
      key: "lastAt",
      header: t(messages.lastActive),
      numeric: true,
      width: 116,
      hideBelow: "sm",
      sortBy: (row) => row.lastAt,
      cell: (row) => muted(f.date(row.lastAt), f.dateTime(row.lastAt)),
    },
    requests: {
      key: "requests",
      header: t(treemap.requests),
      numeric: true,
      width: 88,
      hideBelow: "sm",
      sortBy: (row) => row.requests,
      cell: (row) => f.count(row.requests),
    },
    tokens: {
      key: "tokens",
      header: t(treemap.tokens),
      numeric: true,
      width: 80,
      hideBelow: "lg",
      sortBy: tokensOf,
      cell: (row) => f.tokens(tokensOf(row)),
    },
    usd: {
      key: "usd",
      header: t(treemap.cost),
      numeric: true,
      width: 108,
      sortBy: (row) => row.usd,
      cell: (row) => <Cost session={row} i18n={{ t, f }} />,
    },
  } satisfies Record<(typeof SESSION_SORTS)[number], Column<SessionRow>>;
}

/** An unknown price is never shown as free. */
function Cost({
  session: { usd, unpricedRequests },
  i18n: { t, f },
}: {
  session: SessionSummary;
  i18n: Pick<I18n, "t" | "f">;
}) {
  if (unpricedRequests > 0 && usd === 0) return <Badge tone="warn">{t(messages.unpriced)}</Badge>;
  return <span className="font-medium">{unpricedRequests > 0 ? `≥ ${f.money(usd)}` : f.money(usd)}</span>;
}
