"use client";
import { Blocks } from "lucide-react";
import { useFilter } from "@/components/shell/filter";
import { FilterBar } from "@/components/shell/filter-bar";
import { NeedsData } from "@/components/shell/needs-data";
import { useQuery } from "@/components/shell/use-query";
import { Button } from "@/components/ui/button";
import { useI18n } from "@/components/ui/i18n";
import { Conclusion, Page } from "@/components/ui/page";
import { Select } from "@/components/ui/select";
import { EmptyState, Loaded } from "@/components/ui/states";
import { setUrlParams } from "@/components/ui/url-state";
import { sentTokens } from "@/lib/profiles/board/row";
import { LEAN } from "@/lib/profiles/changes";
import { api, type Board } from "./api";
import { messages } from "./messages";
import { OutcomeCard } from "./outcome-card";
import { ProfileList } from "./profile-list";
import { PromptWeight, total } from "./prompt-weight";
import { SavingBar } from "./saving-bar";
import { SwitchTable } from "./switch-table";
import { showProfile, useSwitches } from "./use-switches";

export function SkillsPage() {
  const { t } = useI18n();
  const { home, agent, since, until } = useFilter().filter;
  const query = useQuery(api.board, { home, agent, since, until });
  const agents = query.data?.agents.map((value) => ({ value, label: value })) ?? [];
  const toolbar = (
    <>
      {query.data && agents.length > 1 && (
        <Select
          label={t(messages.agent)}
          value={query.data.agent}
          options={agents}
          onChange={(next) => setUrlParams({ agent: next })}
        />
      )}
      <FilterBar without={["agent", "model", "trigger"]} />
    </>
  );
  return (
    <Page title={t(messages.title)} toolbar={toolbar}>
      <NeedsData need="home">
        <Loaded query={query}>
          {(board) =>
            board?.rows.length ? (
              <BoardView board={board} />
            ) : (
              <EmptyState icon={Blocks} title={t(messages.nothingFound)}>
                {t(messages.nothingFoundHint)}
              </EmptyState>
            )
          }
        </Loaded>
      </NeedsData>
    </Page>
  );
}

function BoardView({ board }: { board: Board }) {
  const switches = useSwitches(board);
  return (
    <>
      <Headline board={board} showsLean={switches.profile?.name === LEAN} />
      <PromptWeight board={board} />
      <ProfileList board={board} shown={switches.profile} />
      {board.status.lastChange && <OutcomeCard home={board.home} />}
      <SwitchTable board={board} switches={switches} />
      <SavingBar board={board} switches={switches} />
    </>
  );
}

function Headline({ board, showsLean }: { board: Board; showsLean: boolean }) {
  const { t, f } = useI18n();
  if (board.requests === 0) {
    const tokens = total(board.rows.filter((row) => row.tab !== "mcp-tool").map(sentTokens));
    return <Conclusion detail={t(messages.noRequestsHint)}>{t(messages.noRequests(f.count(tokens)))}</Conclusion>;
  }
  const unused = board.rows.filter((row) => sentTokens(row) > 0 && row.use.count === 0);
  const skills = unused.filter((row) => row.tab === "skill");
  const servers = unused.filter((row) => row.tab === "mcp-server");
  const both = [...skills, ...servers];
  if (both.length === 0) return <Conclusion>{t(messages.allUsed)}</Conclusion>;
  return (
    <Conclusion
      detail={t(messages.unusedUsd(f.money(total(both.map((row) => row.promptUsd)))))}
      actions={
        !showsLean && (
          <Button variant="primary" onClick={() => showProfile(LEAN)}>
            {t(messages.seeLean)}
          </Button>
        )
      }
    >
      {t(messages.unusedCost(skills.length, servers.length, f.count(total(both.map(sentTokens)))))}
    </Conclusion>
  );
}
