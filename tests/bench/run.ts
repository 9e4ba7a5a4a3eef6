// npm run bench -- [GROUP…] [--seed N] [--runs N] [--large]
// A group is a file beside this one that exports `measure(options)`, which yields rows.
import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";

const GROUPS = ["importing", "replay", "routing", "pages"];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: "string", default: "2" },
    runs: { type: "string", default: "3" },
    large: { type: "boolean", default: false },
  },
});
const options = { seed: Number(values.seed), runs: Number(values.runs), large: values.large };

console.log(
  `Node ${process.version} on ${availableParallelism()} cores, seed ${options.seed}, median of ${options.runs}\n`,
);
console.log("| Work | Measured | Target | Met |\n|---|---|---|---|");
for (const group of positionals.length > 0 ? positionals : GROUPS) {
  const { measure } = await import(`./${group}.ts`);
  for await (const { work, measured, target = "", met } of measure(options)) {
    console.log(`| ${work} | ${measured} | ${target} | ${target && (met ? "yes" : "no")} |`);
  }
}
