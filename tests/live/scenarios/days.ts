// Two days on one heavy setup: Opus, a large persona, 95 skills of which a few are used, and three MCP servers.
import { call, exec, read } from "./kit/calls";
import { agentDefaults, mcpServers } from "./kit/config";
import { quietHeartbeat } from "./kit/heartbeats";
import { barChart } from "./kit/png";
import { timetable, turn } from "./kit/steps";
import { textKit } from "./kit/text";
import { heavyWorkspace } from "./kit/workspace";

const skill = (name) => read(`skills/${name}/SKILL.md`);
const remember = (name, fact) =>
  call("memory__create_entities", { entities: [{ name, entityType: "note", observations: [fact] }] });

const heavySetup = (text, defaults = {}) => ({
  config: {
    ...mcpServers("filesystem", "memory", "everything"),
    ...agentDefaults({ model: { primary: "anthropic/claude-opus-4-6" }, ...defaults }),
  },
  files: {
    ...heavyWorkspace(text),
    "data/irrigation.log": text.log(24_000),
    "data/orders.csv": text.csv(7000),
    "data/invoices.csv": text.csv(12_000),
    "src/pricing.js": text.code(14_000),
    "plans/spring.md": text.document("Spring", 30_000),
    "plans/summer.md": text.document("Summer", 30_000),
    "contracts/supplier.md": text.document("Supplier contract", 26_000),
    "charts/sales.png": barChart(1024, 768, [0.3, 0.5, 0.4, 0.9]),
    "scripts/sync.sh": `cat >&2 <<'END'\n${text.log(900)}sync failed: ledger is locked\nEND\nexit 1\n`,
  },
});

/** Twelve turns, and a heartbeat in the main session every half hour for 24 hours. */
export function wastefulDay(version) {
  const text = textKit(21);
  const { sentences } = text;
  return {
    ...heavySetup(text, { heartbeat: { every: "30m", target: "none" } }),
    checklist: text.checklist("Heartbeat checklist", 4000),
    background: [quietHeartbeat(version)],
    ...timetable("2026-12-16", {
      "08:05": turn("Good morning. What is on the list today?", sentences(5)),
      "08:07": turn(
        "Audit the valves using last night's irrigation log.",
        sentences(9),
        skill("valve-audit"),
        read("data/irrigation.log"),
      ),
      "08:15": turn(
        "Remember that valve 3 on the north bench drips.",
        "Noted.",
        remember("north bench", "valve 3 drips"),
      ),
      "10:10": turn("Read the spring and summer plans.", sentences(10), [
        read("plans/spring.md"),
        read("plans/summer.md"),
      ]),
      "10:13": turn("Which of the two is riskier?", sentences(8)),
      "10:40": turn("请看一下销量图表，有什么趋势？", text.document("图表", 300, 1), read("charts/sales.png")),
      "13:35": turn("Give me the order report.", sentences(8), skill("order-report"), exec("cat data/orders.csv")),
      "13:37": turn("Draft a note to the customers who are waiting.", sentences(12)),
      "13:50": turn("Make the note shorter.", sentences(5)),
      "17:10": turn("Is frost expected? Set the frost reminder.", sentences(4), skill("frost-reminder")),
      "17:12": turn("Thanks, that is all for today.", "You are welcome."),
      "32:05": turn("Morning again. Did anything happen overnight?", sentences(3)),
    }),
  };
}

/** Thirty-two turns in bursts over a working day, and no heartbeats. */
export function chatHeavyDay() {
  const text = textKit(22);
  const { sentences } = text;
  const sync = exec("sh scripts/sync.sh");
  return {
    ...heavySetup(text),
    ...timetable("2026-12-17", {
      "08:40": turn("Good morning. What is on the list today?", sentences(5)),
      "08:42": turn(
        "Audit the valves using last night's irrigation log.",
        sentences(9),
        skill("valve-audit"),
        read("data/irrigation.log"),
      ),
      "08:45": turn("Which valve is the worst?", sentences(4)),
      "08:47": turn(
        "Remember that valve 3 on the north bench drips.",
        "Noted.",
        remember("north bench", "valve 3 drips"),
      ),
      "09:05": turn("Give me the order report.", sentences(8), skill("order-report"), exec("cat data/orders.csv")),
      "09:08": turn("Draft a note to the customers who are waiting.", sentences(14)),
      "09:10": turn("Make the note shorter.", sentences(6)),
      "09:22": turn("Translate the note into Chinese.", text.document("通知", 400, 1)),
      "10:35": turn("Read the spring plan.", sentences(10), read("plans/spring.md")),
      "10:38": turn("Which benches does it fill first?", sentences(6)),
      "10:47": turn("Now the summer plan.", sentences(10), read("plans/summer.md")),
      "10:50": turn("Where do the two plans clash?", sentences(12)),
      "10:52": turn("Propose a way round the first clash.", sentences(15)),
      "11:15": turn("请看一下销量图表，有什么趋势？", text.document("图表", 300, 1), read("charts/sales.png")),
      "11:17": turn("那下个月应该多种什么？", text.document("建议", 400, 1)),
      "11:40": turn("Sync the ledger, please.", "The ledger is locked; three attempts failed.", sync, sync, sync),
      "11:42": turn("Leave the ledger until after lunch.", "All right."),
      "13:20": turn(
        "Run the invoice audit for last month.",
        sentences(9),
        skill("invoice-audit"),
        read("data/invoices.csv"),
      ),
      "13:23": turn("Which invoices look wrong?", sentences(7)),
      "13:35": turn("Could the pricing code be the cause?", sentences(12), read("src/pricing.js")),
      "13:38": turn("Write down the fix that you would make.", text.code(1500)),
      "13:40": turn("Explain that fix for the bookkeeper.", sentences(9)),
      "14:20": turn(
        "What does the supplier contract say about late deliveries?",
        sentences(10),
        read("contracts/supplier.md"),
      ),
      "14:23": turn(`Here is the supplier's message, draft an answer: ${sentences(12)}`, sentences(16)),
      "14:25": turn("Firmer, but still polite.", sentences(14)),
      "14:45": turn("They agreed to a refund. Remember that.", "Noted.", remember("seed supplier", "owes a refund")),
      "16:05": turn("Have the orders changed since this morning?", sentences(5), exec("cat data/orders.csv")),
      "16:08": turn("Plan tomorrow's route for the van.", sentences(11), skill("route-planner")),
      "16:10": turn("Put the market stall last.", sentences(8)),
      "16:35": turn("Is frost expected? Set the frost reminder.", sentences(4), skill("frost-reminder")),
      "17:20": turn("Sum up the day for the night shift.", sentences(14)),
      "17:22": turn("Thanks, that is all for today.", "You are welcome."),
    }),
  };
}
