// The balanced plan, made from a recorded day and applied as a profile before the same day is played again.
import { expect, test } from "vitest";
import { NEWEST } from "../harness";
import { clawbackOn, expectPrediction } from "../prediction";
import { record } from "../recordings";
import { STATE_DIR } from "../sandbox/layout.mjs";
import { chatHeavyDay, wastefulDay } from "../scenarios/days";

/** Returns the share of the whole bill that remains, recaps and compaction included. */
async function shareLeftByPlan(name, day, ...flags) {
  const a = await record(NEWEST, name, day);
  const plan = await clawbackOn(a, "plan", "--level", "balanced", ...flags);
  const planned = `${name}-balanced${flags.join("").slice(1)}`;
  async function prepare(live) {
    live.write({ "plan.json": JSON.stringify(plan.scenario) });
    await live.clawback("profile", "save", "balanced", "--scenario", `${STATE_DIR}/plan.json`);
    await live.clawback("profile", "apply", "balanced", "--yes");
    expect(await live.validate()).toMatchObject({ valid: true });
  }
  const b = await record(NEWEST, planned, day, { prepare });
  const [before, after] = [a, b].map(({ truth }) => truth.totals.usdBilled);
  console.log(`${planned}: $${before.toFixed(2)} became $${after.toFixed(2)}, ${((100 * after) / before).toFixed(1)}%`);
  expectPrediction(planned, a, b, plan);
  return after / before;
}

test("cuts a wasteful day to a third or less", async () => {
  expect(await shareLeftByPlan("wasteful-day", wastefulDay(NEWEST))).toBeLessThanOrEqual(1 / 3);
});

test("makes a chat-heavy day cheaper", async () => {
  expect(await shareLeftByPlan("chat-heavy-day", chatHeavyDay())).toBeLessThan(1);
});

test("makes it cheaper with the plugin too", async () => {
  expect(await shareLeftByPlan("chat-heavy-day", chatHeavyDay(), "--plugin")).toBeLessThan(1);
});
