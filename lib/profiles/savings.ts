// One home's findings, with the dismissed ones marked, for the command and the page.
import { setImmediate } from "node:timers/promises";
import { findWaste } from "../findings/find";
import type { Finding } from "../findings/finding";
import type { Survey } from "../findings/survey";
import { obstacleTo } from "../plugin/install";
import { loadHistory } from "../store/history";
import { getPreference, setPreference } from "../store/preferences";
import type { Filter } from "../store/results";
import type { Store } from "../store/store";
import type { Target } from "./target";

export type ListedFinding = Finding & { dismissed: boolean };

export async function surveyOf(store: Store, target: Target, filter: Filter): Promise<Survey> {
  const config = target.storedConfig ?? {};
  const { agent } = filter;
  return {
    history: await loadHistory(store, { ...filter, home: target.id }),
    everything: await target.history(),
    setups: target.setups.filter((setup) => agent === undefined || setup.agent === agent),
    config,
    agent,
    plugin: obstacleTo(config, target.version.version) === null,
  };
}

const keyOf = (home: number): string => `dismissed-findings:${home}`;

const dismissedIn = async (store: Store, home: number) => (await getPreference<string[]>(store, keyOf(home))) ?? [];

export async function setDismissed(store: Store, home: number, id: string, dismissed: boolean): Promise<void> {
  const others = (await dismissedIn(store, home)).filter((each) => each !== id);
  await setPreference(store, keyOf(home), dismissed ? [...others, id] : others);
}

export async function listFindings(store: Store, home: number, survey: Survey): Promise<ListedFinding[]> {
  const findings = await findWaste(survey, setImmediate);
  const dismissed = await dismissedIn(store, home);
  return findings.map((finding) => ({ ...finding, dismissed: dismissed.includes(finding.id) }));
}
