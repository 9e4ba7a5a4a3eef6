import { join } from "node:path";
import { expect, test } from "vitest";
import { command } from "@/lib/cli/commands/route";
import { conversation } from "@/tests/support/conversation";
import { writeHome } from "@/tests/support/home";
import { skillFile, writeFiles } from "@/tests/support/home-files";
import { scratchDir } from "@/tests/support/shared";

const dir = writeFiles({
  "skills/weather/SKILL.md": skillFile("weather", "Get the forecast."),
  "skills/snow/SKILL.md": skillFile("snow", "Report snow on the slopes."),
  "skills/private/SKILL.md": skillFile("private", "Weather, by hand only.", "disable-model-invocation: true\n"),
  "skills/README.md": "Not a skill.",
  "queries.txt": "\ufeff明天天气\r\n\r\nhello\r\n",
});
const skills = join(dir, "skills");

async function route(args, options) {
  const { json } = await command.run({ args, options, dataDir: scratchDir(), locale: "en", progress() {} });
  return json.results.map(({ query, skills }) => [query, ...skills]);
}

test("ranks a folder's skills for a message, or for each line of a file", async () => {
  expect(await route(["weather", "forecast"], { skills })).toEqual([["weather forecast", "weather", "snow"]]);
  expect(await route([], { skills, top: "1", queries: join(dir, "queries.txt") })).toEqual([
    ["明天天气", "weather"],
    ["hello"],
  ]);
});

test("without a folder, ranks the home's skills and learns from its history", async () => {
  const session = conversation()
    .user("goblin mode")
    .tool("read", { path: "skills/hue/SKILL.md" }, "# Hue")
    .reply("Done.");
  const home = writeHome({ skills: { hue: "Control lamps.", weather: "Get the forecast." }, sessions: [session] });
  expect(await route(["goblin mode again"], { "state-dir": home })).toEqual([["goblin mode again", "hue"]]);
});

test.each([
  [[], { skills }, "Give either a message"],
  [["rain"], { skills, queries: "x" }, "Give either a message"],
  [["rain"], { skills, top: "0" }, "whole number"],
  [["rain"], { skills: join(dir, "nowhere") }, "holds no skills"],
  [[], { skills, queries: join(dir, "nowhere") }, "There is no file"],
  [["rain"], { skills, "embeddings-model": "m" }, "go together"],
])("names the cause of bad input: %j %j", (args, options, cause) =>
  expect(route(args, options)).rejects.toThrow(cause),
);
