// Runs the findings on a home through the real store, and builds the histories that several tests need.
import { listFindings, surveyOf } from "@/lib/profiles/savings";
import { targetOf } from "@/lib/profiles/target";
import { addHome } from "@/lib/store/homes";
import { openStore } from "@/lib/store/store";
import { sync } from "@/lib/store/sync";
import { conversation } from "@/tests/support/conversation";
import { writeHome } from "@/tests/support/home";
import { scratchDir } from "@/tests/support/shared";

export async function inStore(dir, use) {
  const store = await openStore(scratchDir());
  try {
    const home = await addHome(store, dir);
    await sync(store, { homes: [home] });
    const list = async (filter = {}) =>
      listFindings(store, home, await surveyOf(store, await targetOf(store, home), filter));
    return await use({ store, home, list });
  } finally {
    store.close();
  }
}

export const findingsOf = (home, filter = {}) => inStore(writeHome(home), ({ list }) => list(filter));

export const findingOf = async (kind, home, filter = {}) =>
  (await findingsOf(home, filter)).find((finding) => finding.kind === kind);

export const OPUS = {
  model: "anthropic/claude-opus-4-6",
  price: { input: 5, output: 25, cacheRead: 0.5, cacheWrite: 6.25 },
};

export const defaults = (values) => ({ agents: { defaults: values } });

/** About this many tokens of text in which no sentence repeats. */
export const prose = (tokens, topic = "pump") =>
  Array.from(
    { length: Math.ceil(tokens / 16) },
    (_, at) => `The ${topic} on line ${at} was checked and found in good working order.\n`,
  ).join("");

export function repeat(times, session, step) {
  for (let at = 0; at < times; at++) step(session, at);
  return session;
}

/** Short turns, `minutes` apart. */
export const chat = (turns, minutes = 1, session = conversation()) =>
  repeat(turns, session, (each, at) => each.wait(minutes).user(`Question ${at}`).reply(`Answer ${at}`));

/** A conversation that begins with this many tokens pasted into it. */
export const pasted = (tokens, options = {}) => conversation(options).user(prose(tokens)).reply("Noted.");

export const beats = (count, session, minutes = 30) => repeat(count, session, (each) => each.wait(minutes).heartbeat());

export const valuesOf = (fix) => fix.scenario.changes[0].values;
