// Every model that was used, with its rates and where they come from.
import { type Call, isCounted, modelRef } from "../ledger/facts";
import type { AgentSetup } from "../openclaw/setup";
import { type PriceSheet, priceSheet } from "../pricing/pricer";
import { listHomes, setupsOf } from "../store/homes";
import { queryOverview } from "../store/overview";
import { getUserPrices } from "../store/preferences";
import { loadRecords } from "../store/records";
import type { ModelSpend } from "../store/results";
import { storedSessions } from "../store/selection";
import { querySessions } from "../store/session-list";
import { cached, type Store } from "../store/store";

export type ModelPrice = ModelSpend & PriceSheet;

async function configuredModels(store: Store): Promise<AgentSetup["models"]> {
  const setups = await Promise.all((await listHomes(store)).map(({ id }) => setupsOf(store, id)));
  return Object.fromEntries(
    setups.flat().flatMap(({ models }) => Object.entries(models).filter(([, model]) => model.cost)),
  );
}

async function newestCall(store: Store, model: string): Promise<Call | undefined> {
  const { rows } = await querySessions(store, {}, { sort: "lastAt" });
  const newest = rows.flatMap((row) => [row, ...row.children]).find(({ models }) => models.includes(model));
  const stored = (await storedSessions(store, {})).filter(({ row }) => row.id === newest?.id);
  const [session] = await loadRecords(store, stored);
  return session?.record.conversation.calls.findLast((call) => isCounted(call) && modelRef(call) === model);
}

export const modelPrices = (store: Store): Promise<ModelPrice[]> =>
  cached(store, "model prices", async () => {
    const sources = { userPrices: await getUserPrices(store), models: await configuredModels(store) };
    const prices: ModelPrice[] = [];
    for (const spend of (await queryOverview(store, {}, "UTC")).models) {
      const call = spend.origins.recorded ? await newestCall(store, spend.model) : undefined;
      prices.push({ ...spend, ...priceSheet(spend.model, sources, call) });
    }
    return prices;
  });
