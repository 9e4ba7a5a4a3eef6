import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { findCommand, readArguments } from "@/lib/cli/arguments";
import { escapeControls, table, terminalLocale } from "@/lib/cli/terminal";
import { conversation } from "@/tests/support/conversation";
import { isolatedEnv } from "@/tests/support/dashboard";
import { writeHome } from "@/tests/support/home";

const ESCAPES = "\u001b[2J\u009b31m\u0007\u202e";

const clawback = (args, env = {}) =>
  spawnSync(process.execPath, ["--import", "tsx", "lib/cli/main.ts", ...args], {
    encoding: "utf8",
    env: isolatedEnv(env),
  });

describe("the command line", () => {
  test("finds the command before or after the options, and serves by default", () => {
    expect(findCommand(["--state-dir", "import", "report", "--json"])).toMatchObject({
      entry: { name: "report" },
      rest: ["--state-dir", "import", "--json"],
    });
    expect(findCommand(["--port", "5000", "--no-open"]).entry.name).toBe("serve");
  });

  test("names what is wrong", () => {
    expect(() => findCommand(["reprot"])).toThrow('There is no command "reprot"');
    expect(() => readArguments(["--jsno"], {})).toThrow("There is no option --jsno");
    expect(() => readArguments(["./backup"], {})).toThrow("takes only options, not “./backup”");
    expect(() => readArguments(["--agent", "--json"], {})).toThrow("--agent needs a value");
    expect(() => readArguments(["--yes=no"], { yes: { type: "boolean" } })).toThrow("--yes takes no value");
  });

  test("fails on standard error, in the terminal's language", () => {
    const { status, stdout, stderr } = clawback(["--port", "many", "--json"], { CLAWBACK_LANG: "zh" });
    expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
    expect(stderr).toContain("--port 应为");
  });

  test("prints a name with terminal escapes as text, and keeps it whole in JSON", () => {
    const tool = `evil${ESCAPES}`;
    const stateDir = writeHome({
      sessions: [conversation().user("Hi").tool(tool, {}, "word ".repeat(3000)).reply("Ok")],
    });
    const text = clawback(["report", "--state-dir", stateDir]).stdout;
    const json = clawback(["report", "--state-dir", stateDir, "--json"]).stdout;
    expect(text).toContain("evil\\u001b[2J");
    expect(text + json).not.toMatch(/(?!\n)[\p{Cc}\u202e]/u);
    expect(JSON.parse(json).sources.map(({ name }) => name)).toContain(tool);
  });
});

test("a carriage return cannot overwrite a line", () => {
  expect(escapeControls("paid\rfree\r\nnext")).toBe("paid\\u000dfree\nnext");
});

test("a table lines up Chinese with English", () => {
  const rows = [
    ["Name", "Cost"],
    ["工具结果", "$1.00"],
    ["two\nlines", "$10.00"],
  ];
  expect(table(rows, "lr").split("\n")).toEqual([
    "Name         Cost",
    "─────────  ──────",
    "工具结果    $1.00",
    "two lines  $10.00",
  ]);
});

test("the language comes from the environment", () => {
  expect(terminalLocale({ LANG: "zh_CN.UTF-8" })).toBe("zh");
  expect(terminalLocale({ LANG: "zh_CN.UTF-8", LC_ALL: "C" })).toBe("en");
});
