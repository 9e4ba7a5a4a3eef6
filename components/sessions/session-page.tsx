"use client";
import { ArrowLeft, FlaskConical, SearchX } from "lucide-react";
import Link from "next/link";
import { useParams } from "next/navigation";
import { CAUSES } from "@/components/overview/messages";
import { useFilteredHref } from "@/components/shell/filter";
import { useImport } from "@/components/shell/import/import-context";
import { useQuery } from "@/components/shell/use-query";
import { messages as treemap } from "@/components/treemap/messages";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { DataTable } from "@/components/ui/data-table";
import { useI18n } from "@/components/ui/i18n";
import { Notice } from "@/components/ui/notice";
import { Conclusion, Page } from "@/components/ui/page";
import { Stat, Stats } from "@/components/ui/stat";
import { EmptyState, Loaded } from "@/components/ui/states";
import { SOURCE_KINDS, SOURCE_NAMES } from "@/lib/ledger/explanation";
import { promptTokens } from "@/lib/ledger/facts";
import { api, type Session } from "./api";
import { messages } from "./messages";
import { RequestTimeline } from "./request-timeline";
import { nameOf, sessionColumns, tokensOf } from "./session-columns";
import { SessionTreemap, useSessionSources } from "./session-treemap";

export function SessionPage() {
  const { t } = useI18n();
  const hrefTo = useFilteredHref();
  const id = Number(useParams<{ id: string }>().id) || 0;
  const session = useQuery(api.session, id);
  const sources = useSessionSources(id);
  const back = (
    <ButtonLink icon={ArrowLeft} href={hrefTo("/sessions")}>
      {t(messages.allSessions)}
    </ButtonLink>
  );
  return (
    <Page
      title={session.data ? nameOf(session.data.summary) : t(messages.session)}
      toolbar={
        <>
          {back}
          {session.data && (
            <ButtonLink icon={FlaskConical} href={`/simulator?session=${id}`}>
              {t(messages.simulate)}
            </ButtonLink>
          )}
        </>
      }
    >
      <Loaded query={session}>
        {(data) =>
          data ? (
            <>
              <Headline session={data} />
              <Hints session={data} />
              <Figures session={data} />
              {data.timeline.times.length > 0 && (
                <>
                  <RequestTimeline session={data} />
                  <SessionTreemap session={data} sources={sources} />
                </>
              )}
              <SubAgents session={data} />
            </>
          ) : (
            <EmptyState icon={SearchX} title={t(messages.gone)}>
              {t(messages.goneHint)}
            </EmptyState>
          )
        }
      </Loaded>
    </Page>
  );
}

function Headline({ session: { summary, sources, parent } }: { session: Session }) {
  const { t, f } = useI18n();
  const hrefTo = useFilteredHref();
  const measure = summary.usd > 0 ? "usd" : "tokens";
  const total = measure === "usd" ? summary.usd : tokensOf(summary);
  const [largest] = SOURCE_KINDS.map((kind) => ({
    kind,
    amount: sources.reduce((sum, source) => sum + (source.kind === kind ? source[measure] : 0), 0),
  })).sort((a, b) => b.amount - a.amount);
  const sentence =
    largest && total > 0
      ? messages[measure === "usd" ? "cost" : "used"](
          measure === "usd" ? f.money(total) : f.tokens(total),
          f.percent(largest.amount / total),
          CAUSES[largest.kind],
        )
      : messages.noUsage;
  const period = summary.requests > 0 && f.period(summary.firstAt, summary.lastAt);
  const detail = (
    <>
      {[period, summary.agent, summary.models.join(", ")].filter(Boolean).join(" · ")}
      {parent && (
        <>
          {" · "}
          <Link href={hrefTo(`/sessions/${parent.id}`)} className="link">
            {t(messages.startedBy(nameOf(parent)))}
          </Link>
        </>
      )}
    </>
  );
  return <Conclusion detail={detail}>{t(sentence)}</Conclusion>;
}

function Hints({ session: { summary, sources, estimated } }: { session: Session }) {
  const { t } = useI18n();
  const { choose } = useImport();
  const has = (name: string) => sources.some((source) => source.kind === "system" && source.name === name);
  const unsplit = has(SOURCE_NAMES.unsplitPrompt)
    ? messages.unsplit
    : has(SOURCE_NAMES.promptAndTools) && messages.halfSplit;
  return (
    <>
      {estimated && <Notice>{t(messages.sizesEstimated)}</Notice>}
      {unsplit && (
        <Notice
          action={
            <Button small onClick={choose}>
              {t(messages.addFiles)}
            </Button>
          }
        >
          {t(unsplit)}
        </Notice>
      )}
      {summary.unpricedRequests > 0 && (
        <Notice
          tone="warn"
          action={
            <ButtonLink small href="/sources#prices">
              {t(messages.setPrice)}
            </ButtonLink>
          }
        >
          {t(messages.someUnpriced(summary.unpricedRequests))}
        </Notice>
      )}
    </>
  );
}

function Figures({ session: { summary, timeline, estimated } }: { session: Session }) {
  const { t, f } = useI18n();
  const missUsd = timeline.misses.reduce((sum, { usd }) => sum + usd, 0);
  const priced = summary.usd > 0 || summary.unpricedRequests === 0;
  const hitRate = summary.tokens.cacheRead / promptTokens(summary.tokens) || 0;
  return (
    <Stats>
      <Stat
        label={t(treemap.cost)}
        basis="recorded"
        value={priced ? f.money(summary.usd) : t(messages.unpriced)}
        hint={t(
          summary.estimatedUsd > 0
            ? messages.requestsAndEstimate(summary.requests, f.money(summary.estimatedUsd))
            : treemap.requestCount(summary.requests, f),
        )}
      />
      <Stat
        label={t(treemap.tokens)}
        basis="recorded"
        value={f.tokens(tokensOf(summary))}
        hint={t(messages.fromCache(f.percent(hitRate)))}
      />
      <Stat
        label={t(messages.largestPrompt)}
        basis={estimated ? "estimated" : "recorded"}
        value={f.tokens(timeline.largestPrompt)}
        hint={t(messages.inOneRequest)}
      />
      <Stat
        label={t(messages.cacheMisses)}
        basis="estimated"
        value={f.count(timeline.misses.length)}
        hint={missUsd > 0 && t(messages.missesCost(f.money(missUsd)))}
      />
    </Stats>
  );
}

function SubAgents({ session: { children } }: { session: Session }) {
  const i18n = useI18n();
  const { name, model, requests, tokens, usd } = sessionColumns(i18n, useFilteredHref());
  const title = i18n.t(messages.subAgents);
  if (children.length === 0) return null;
  return (
    <Card flush title={title} description={i18n.t(messages.subAgentsHint)}>
      <DataTable
        sortParam="childSort"
        defaultSort="-usd"
        label={title}
        columns={[name, model, requests, tokens, usd]}
        rows={children}
        rowKey={({ id }) => id}
      />
    </Card>
  );
}
