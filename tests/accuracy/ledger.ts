// Prints how well attribution, the simulator and the estimates agree with the reference data.

import { table } from "@/lib/cli/terminal";
import { importHome } from "@/tests/support/history";
import { recordedJson } from "@/tests/support/recorded-setup";
import { recordingNames } from "@/tests/support/shared";
import { billedDollars, callsOnDisk, importRecording, publicHomes } from "./homes";
import { bareCacheModel, misplacedShare, predictPair, recordedPairs } from "./measures";

const percent = (share) => `${(share * 100).toFixed(2)}%`;
const dollars = (usd) => usd.toFixed(4);
const count = (tokens) => Math.round(tokens).toLocaleString("en-US");

function print(title, rows) {
  console.log(`\n${title}\n${table(rows, "l".padEnd(rows[0].length, "r"))}`);
}

async function attribution() {
  const rows = [["Recording", "Wrong kind", "Most over", "Most under", "True bill", "Recorded + estimated", "Off by"]];
  for (const name of recordingNames()) {
    const { report } = await importRecording(name);
    const truth = recordedJson(name, "truth.json");
    const { share, differences } = misplacedShare(report.sources, callsOnDisk(truth));
    const [under, ...rest] = differences
      .sort((a, b) => a.difference - b.difference)
      .map(({ group, difference }) => `${group} ${percent(difference)}`);
    const [bill, ours] = [billedDollars(truth.requests), report.usd + report.estimated.usd];
    rows.push([name, percent(share), rest.at(-1), under, dollars(bill), dollars(ours), percent(ours / bill - 1)]);
  }
  print(
    "Prompt tokens in the wrong kind (bar: 2%), and the whole bill with calls that are in no transcript (bar: 15%)",
    rows,
  );
}

async function predictions() {
  const rows = [["Pair", "Bill", "Real change", "Predicted", "Off by", "Within the bar"]];
  for (const pair of recordedPairs()) {
    const { bill, real, predicted, allowed } = await predictPair(pair);
    rows.push([
      pair.name,
      dollars(bill),
      dollars(real),
      dollars(predicted),
      percent(predicted / real - 1),
      Math.abs(predicted - real) <= allowed ? "yes" : "NO",
    ]);
  }
  print("Predicted change in dollars (bar: 15% of the change or 1% of the bill)", rows);
}

async function realProviders() {
  const rows = [
    ["Sessions", "Unattributed", "Read, recorded", "Read, model alone", "Not read, recorded", "Not read, model alone"],
  ];
  for (const { name, dir } of publicHomes()) {
    const { history, report } = await importHome(dir);
    const { recordedRead, modelledRead, prompt } = bareCacheModel(history);
    if (prompt === 0) continue;
    const unattributed = report.sources.reduce(
      (sum, { kind, tokens }) => sum + (kind === "unattributed" ? tokens : 0),
      0,
    );
    const cache = [recordedRead, modelledRead, prompt - recordedRead, prompt - modelledRead];
    rows.push([
      name,
      percent(unattributed / prompt),
      ...cache.map((tokens) => (recordedRead > 0 ? count(tokens) : "not given")),
    ]);
  }
  print("Real providers: what stays unattributed, and the cache model before it is calibrated to the bill", rows);
}

export async function printLedgerAccuracy() {
  await attribution();
  await predictions();
  await realProviders();
}
