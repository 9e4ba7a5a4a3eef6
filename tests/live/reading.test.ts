import { expect, test } from "vitest";
import { VERSIONS, withOpenClaw } from "./harness";
import { read } from "./scenarios/kit/calls";
import { textKit } from "./scenarios/kit/text";
import { smallWorkspace } from "./scenarios/kit/workspace";

const STORAGE_ERROR = /database is locked|SQLITE_(BUSY|LOCKED|CORRUPT|IOERR|READONLY)|malformed|disk I\/O|file locked/i;

test.each(VERSIONS)("reads beside a running %s gateway, and imports each new turn", (version) => {
  const text = textKit(3);
  const files = { ...smallWorkspace(text), "plan.md": text.document("Plan", 8000) };
  return withOpenClaw(version, { files }, async (live) => {
    async function expectReportToMatchTheBill() {
      const { requests, usage, usdBilled } = (await live.truth()).agentTotals;
      const { input, output, cacheRead, cacheWrite5m } = usage;
      const report = await live.clawback("report");
      expect(report).toMatchObject({
        requests,
        tokens: { input, output, cacheRead, cacheWrite: cacheWrite5m },
        warnings: [],
      });
      expect(report.usd).toBeCloseTo(usdBilled, 6);
    }

    await live.say("Good morning.");
    await expectReportToMatchTheBill();

    // The gateway keeps writing for as long as three reports take. A turn that fails in it fails the test.
    let reading = true;
    async function readThreeTimes() {
      try {
        for (let count = 0; count < 3; count++) await live.clawback("report");
      } finally {
        reading = false;
      }
    }
    async function chat() {
      for (let turn = 1; reading; turn++) {
        expect(
          await live.say(`Read the plan, take ${turn}.`, [{ calls: [read("plan.md")] }, { text: "Done." }]),
        ).toHaveLength(2);
      }
    }
    await Promise.all([readThreeTimes(), chat()]);

    await expectReportToMatchTheBill();
    expect(live.gatewayLog()).not.toMatch(STORAGE_ERROR);
  });
});
