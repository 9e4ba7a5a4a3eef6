"use client";
// The switches on the board: today's or a profile's, with the flips that the URL holds on top.
import { useMemo } from "react";
import { setUrlParams, useUrlChoice, useUrlParam } from "@/components/ui/url-state";
import type { Change } from "@/lib/openclaw/scenario";
import type { BoardRow } from "@/lib/profiles/board/row";
import { isSwitch, switchKey, withoutOverruled } from "@/lib/profiles/changes";
import type { Board, BoardProfile } from "./api";

const SCOPES = ["all", "agent"] as const;

export const discardFlips = () => setUrlParams({ on: null, off: null });

/** Null shows today's config. */
export const showProfile = (name: string | null) =>
  setUrlParams({ profile: name, on: null, off: null }, { push: true });

export const changesFromToday = (board: Board, profile: BoardProfile): Change[] =>
  withoutOverruled([...board.wayBack, ...profile.changes]);

const idsIn = (param: string) => new Set(param.split(".").filter(Boolean));

export type Switches = ReturnType<typeof useSwitches>;

export function useSwitches(board: Board) {
  const [name] = useUrlParam("profile");
  const [on] = useUrlParam("on");
  const [off] = useUrlParam("off");
  const [scope, setScope] = useUrlChoice("scope", SCOPES);
  return useMemo(() => {
    const profile = board.profiles.find((each) => each.name === name) ?? null;
    const base = profile ? changesFromToday(board, profile) : [];
    const forAgent = base.filter(isSwitch).filter(({ agent = board.agent }) => agent === board.agent);
    const states = new Map(forAgent.map((change) => [switchKey(change), change.enabled]));
    const wasOn = (row: BoardRow) =>
      row.switch ? (states.get(switchKey(row.switch)) ?? row.switch.enabled) : !row.absence;

    const [onIds, offIds] = [idsIn(on), idsIn(off)];
    const isOn = (row: BoardRow) => onIds.has(row.id) || (!offIds.has(row.id) && wasOn(row));
    const isFlipped = (row: BoardRow) => row.switch !== null && isOn(row) !== wasOn(row);
    const agent = scope === "agent" ? { agent: board.agent } : {};
    const flips = board.rows.flatMap((row) =>
      row.switch && isFlipped(row) ? { ...row.switch, ...agent, enabled: isOn(row) } : [],
    );

    function turn(rows: BoardRow[], enabled: boolean) {
      // The address is read afresh, because a second click can come before this hook has seen the first.
      const params = new URLSearchParams(location.search);
      const next = { on: idsIn(params.get("on") ?? ""), off: idsIn(params.get("off") ?? "") };
      for (const row of rows.filter((each) => each.switch)) {
        next.on.delete(row.id);
        next.off.delete(row.id);
        if (enabled !== wasOn(row)) next[enabled ? "on" : "off"].add(row.id);
      }
      setUrlParams({ on: [...next.on].join("."), off: [...next.off].join(".") });
    }
    return { profile, flips, fromToday: withoutOverruled([...base, ...flips]), isOn, isFlipped, turn, scope, setScope };
  }, [board, name, on, off, scope, setScope]);
}
