// The calendar month so far, and where it is heading, for a budget.
import { addDays, DAY_MS, dayOf, startOfDay } from "./days";
import type { Filter, MonthSpend } from "./results";
import { eachSlot, SLOT } from "./rollup";
import { select } from "./selection";
import type { Store } from "./store";

const PACE_MS = 7 * DAY_MS;

/** The filter's own period is ignored. */
export async function queryMonth(
  store: Store,
  filter: Filter,
  timeZone: string,
  now = Date.now(),
): Promise<MonthSpend> {
  const month = dayOf(now, timeZone).slice(0, 7);
  const start = startOfDay(`${month}-01`, timeZone);
  const end = startOfDay(`${addDays(`${month}-28`, 4).slice(0, 7)}-01`, timeZone);
  const spend = { month, usd: 0, estimatedUsd: 0 };
  let [recentUsd, firstAt] = [0, now];
  for (const { rollup } of (await select(store, { ...filter, since: undefined, until: undefined })).sessions) {
    eachSlot(rollup, (get) => {
      const time = get(SLOT.start);
      const recorded = get(SLOT.basis) >= 0;
      if (time >= start && time < end) spend[recorded ? "usd" : "estimatedUsd"] += get(SLOT.usd);
      if (recorded && time > now - PACE_MS && time <= now) recentUsd += get(SLOT.usd);
      firstAt = Math.min(firstAt, time);
    });
  }
  const paceMs = Math.max(DAY_MS, Math.min(PACE_MS, now - firstAt));
  return { ...spend, projectedUsd: spend.usd + (recentUsd / paceMs) * (end - now) };
}
