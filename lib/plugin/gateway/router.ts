// The skill router: swaps the catalogue for an index, offers each turn its likely skills, and learns from their use.
import { basename, dirname } from "node:path";
import { valueAt } from "../../openclaw/config/json";
import { digest } from "../digest";
import type { RouterOptions } from "../options";
import { appendUse, readUses, trainedRanker } from "../past-uses";
import { learnedFile, pluginDataDir, seedFile } from "../places";
import { chooseSkills } from "../ranker/choose";
import { createEmbedder } from "../ranker/embeddings";
import type { Ranker } from "../ranker/ranker";
import { requestText } from "../ranker/request-text";
import { catalogueStandIn, type ListedSkill, offerLine } from "../wording";
import { saveForAgent } from "./agent-files";
import { completeSkills, findCatalogue, type StockCatalogue } from "./catalogue";
import { earlierRequests } from "./conversation";
import { eligibleNames } from "./eligible";
import { attempt, type Host, type RunContext, warn } from "./host";
import { createPlacement } from "./placement";
import { Recent } from "./recent";
import { sharedAmongCopies } from "./shared";
import { skillReadBy, targetOf } from "./tool-calls";

const EMBEDDINGS_TIMEOUT_MS = 1500;
const READING_TOOLS = new Set(["read", "exec"]);
const UNROUTED_TRIGGERS = new Set(["heartbeat", "memory"]);

interface Catalogue {
  agent: string;
  skills: ListedSkill[];
  ranker: Ranker;
}

const { catalogues, bySession, turns, placement } = sharedAmongCopies("router", () => ({
  catalogues: new Recent<Catalogue>(20),
  bySession: new Recent<Catalogue>(500),
  turns: new Recent<{ catalogue: Catalogue; message: string }>(500),
  placement: createPlacement(),
}));

/** The runs of a cron job have keys of their own, which the system prompt may or may not show. */
const sessionOf = ({ agentId, sessionKey = "" }: RunContext) => `${agentId} ${sessionKey.replace(/:run:[^:]+$/, "")}`;

/** OpenClaw calls `text.replace(from, to)`. Were it ever to copy the pattern instead, that would match nothing. */
function asReplacement(rewrite: (text: string) => string): { from: RegExp; to: string } {
  return { from: Object.assign(/(?!)/, { [Symbol.replace]: rewrite }), to: "" };
}

export function registerRouter(host: Host, options: RouterOptions): void {
  const stateDir = () => host.runtime.state.resolveStateDir();
  let embedder: ReturnType<typeof createEmbedder> | undefined;

  function catalogueOf(agent: string, skills: ListedSkill[]): Catalogue {
    const key = digest(stateDir(), agent, JSON.stringify(skills));
    const known = catalogues.get(key);
    if (known) return known;
    const uses = [seedFile(stateDir()), learnedFile(stateDir())].flatMap(readUses);
    const catalogue = { agent, skills, ranker: trainedRanker(skills, uses, agent) };
    catalogues.set(key, catalogue);
    return catalogue;
  }

  function swapCatalogue(prompt: string, stock: StockCatalogue): string {
    bySession.delete(sessionOf(stock));
    const workspace = host.runtime.agent.resolveAgentWorkspaceDir(host.config, stock.agentId);
    const cut = stock.truncated && !stock.sandboxed;
    const eligible = cut ? attempt(host, "list the skills that did not fit", () => eligibleNames(host, stock)) : [];
    const skills = completeSkills(stock.skills, eligible ?? [], workspace);
    // Where the agent could not read a list, it gets the index after all.
    const listFile =
      options.namesIndex || stock.sandboxed
        ? undefined
        : attempt(host, "save the list of skills", () =>
            saveForAgent(workspace, "skills", skills.map(offerLine).join("\n")),
          );
    bySession.set(sessionOf(stock), catalogueOf(stock.agentId, skills));
    return prompt.slice(0, stock.start) + catalogueStandIn(skills, listFile ?? null) + prompt.slice(stock.end);
  }

  function rewrite(text: string): string {
    const stock = findCatalogue(text);
    return stock ? swapCatalogue(text, stock) : placement.place(text);
  }

  async function similarityOf(skills: ListedSkill[], message: string) {
    if (!options.embeddings || !message) return undefined;
    embedder ??= createEmbedder(options.embeddings, pluginDataDir(stateDir()));
    return embedder(skills, message, EMBEDDINGS_TIMEOUT_MS).catch((error) => {
      warn(host, "use the embeddings endpoint, so this turn is ranked offline", error);
      return undefined;
    });
  }

  async function skillsFor({ skills, ranker }: Catalogue, message: string, earlier: string[]): Promise<ListedSkill[]> {
    const choices = chooseSkills(
      ranker,
      { message, earlier, similarity: await similarityOf(skills, message) },
      options,
    );
    return choices.flatMap(({ name }) => skills.find((skill) => skill.name === name) ?? []);
  }

  host.registerTextTransforms({
    input: [asReplacement((text) => attempt(host, "route skills", () => rewrite(text)) ?? text)],
  });

  host.on("before_prompt_build", async (event, context) => {
    // With no swap, as under a harness that builds its own prompt, an offer would only add tokens.
    const catalogue = bySession.get(sessionOf(context));
    if (!catalogue) return undefined;
    const routed = !UNROUTED_TRIGGERS.has(context.trigger ?? "");
    const message = requestText(event.currentUserMessage ?? event.prompt);
    if (routed && context.runId) turns.set(context.runId, { catalogue, message });
    const offered = routed ? await skillsFor(catalogue, message, earlierRequests(event.messages)) : [];
    const appendContext = placement.beginTurn(sessionOf(context), offered);
    return appendContext ? { appendContext } : undefined;
  });

  host.on("llm_input", ({ prompt, historyMessages }) => {
    if (valueAt(historyMessages.at(-1), "details.runtimeContextCarrier") === true)
      placement.expectRuntimeContext(prompt);
  });

  host.on("after_tool_call", ({ toolName, params, error }, { runId = "" }) => {
    const turn = turns.get(runId);
    const read = READING_TOOLS.has(toolName) && !error ? skillReadBy(targetOf(params)) : undefined;
    if (!turn || !read) return;
    const { catalogue, message } = turn;
    const skill = catalogue.skills.find(({ name, location }) => name === read || basename(dirname(location)) === read);
    if (!skill) return;
    catalogue.ranker.learn(skill.name, message);
    attempt(host, "save what was learned", () =>
      appendUse(learnedFile(stateDir()), { agent: catalogue.agent, skill: skill.name, message }),
    );
  });
}
