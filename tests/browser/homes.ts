// Small homes for the tests of the Overview, Sessions and Sources pages.
import { conversation, START } from "../support/conversation";
import { writeHome } from "../support/home";

export const DAY = 86_400_000;

export const dollars = (usd) => usd.toLocaleString("en-US", { style: "currency", currency: "USD" });

export const words = (count) => "alpha beta gamma delta ".repeat(count / 4);

/** A dear session with a large read, a cache miss, a compaction and a model switch; a cheap one two days later. */
export function workHome() {
  const refactor = conversation({ fixedTokens: 9000 })
    .user("Refactor the parser")
    .tool("read", { path: "parser.ts" }, `export function parse() ${words(3600)}`)
    .tool("read", { path: "lexer.ts" }, `const token = "sk-ant-api03-${"Zq7".repeat(20)}" ${words(3000)}`)
    .tool("read", { path: "ast.ts" }, words(3000))
    .tool("exec", { command: "npm test" }, words(3000))
    .reply("Done.")
    .wait(30)
    .user("And the tests?")
    .reply("They pass.")
    .wait(30)
    .user("Sure?")
    .reply("Yes.")
    .compact("The parser was refactored.")
    .user("Thanks")
    .reply("You are welcome.")
    .switchModel("anthropic/claude-haiku-4-5")
    .user("Bye")
    .reply("Bye.");
  const weather = conversation({ start: START + 2 * DAY, fixedTokens: 9000 })
    .user("明天上海天气怎么样")
    .reply("晴。");
  const stateDir = writeHome({
    sessions: [refactor, weather],
    files: { "SOUL.md": words(800), "AGENTS.md": words(400) },
    skills: { "acme-payroll": "Runs the payroll of Acme. ".repeat(40) },
    tools: { read: 900, exec: 1200, acme__search: 6000, acme__create: 3000 },
  });
  return { stateDir, refactor, weather, usd: refactor.totals.usd + weather.totals.usd };
}
