// A household agent that lists 95 skills in every request and uses six of them.
import { fill, type Random } from "../random";
import type { DemoSession, ToolUse, Turn } from "../session";
import { type AgentStory, DAYS, type Stage, skillFile } from "../story";
import { builtInTools, SERVERS } from "../tools";

const TOPICS = `calendar mail weather grocery recipe flight train hotel budget stock podcast music photo workout sleep
  plant parcel news light`.split(/\s+/);
const ACTIONS: Record<string, (topic: string) => string> = {
  search: (topic) => `Look up ${topic} details by name or date. Use for a one-off ${topic} question.`,
  plan: (topic) => `Add, move or cancel a ${topic} entry. Use when the user wants to arrange something.`,
  digest: (topic) => `Summarise recent ${topic} activity in a few lines. Use for daily or weekly reviews.`,
  alert: (topic) => `Watch for ${topic} changes and send a message when a condition is met.`,
  export: (topic) => `Save ${topic} history as CSV or Markdown. Use for backups and sharing.`,
};
const SKILLS = new Map(
  TOPICS.flatMap((topic) => Object.entries(ACTIONS).map(([action, say]) => [`${topic}-${action}`, say(topic)])),
);

/** What is asked, the skill that it needs, and the answer. */
const ERRANDS = [
  ["Do I need an umbrella today?", "weather-search", "Yes, from about three. Dry again by evening."],
  ["Move the dentist to next week.", "calendar-plan", "Moved to Tuesday at 10:30, the only free morning."],
  ["Add oat milk and lemons to the list.", "grocery-plan", "Added. The list has nine things on it."],
  ["Anything important in my inbox?", "mail-digest", "One: the landlord needs an answer by Friday."],
  ["Where is my parcel?", "parcel-search", "Out for delivery, due between two and four."],
  ["明天上海天气怎么样？", "weather-search", "多云，傍晚有小雨，记得带伞。"],
  ["Thanks, that's all for now.", "", "Any time."],
  ["How long do I boil an egg for a soft yolk?", "", "Six and a half minutes, then straight into cold water."],
  ["Give me a polite way to turn down a dinner.", "", "“I'd love to another time, but this week is full.”"],
] as const;

function runSkill(random: Random, skill: string): ToolUse[] {
  const line = () => `${random.between(7, 21)}:00 ${random.pick(["confirmed", "pending", "no change", "updated"])}`;
  const path = `~/.openclaw/workspace-butler/skills/${skill}/SKILL.md`;
  return [
    { tool: "read", args: { path }, result: skillFile(skill, SKILLS.get(skill) ?? "") },
    { tool: "exec", args: { command: `${skill} --json --limit ${random.between(5, 60)}` }, result: fill(500, line) },
  ];
}

function errand(random: Random): Turn {
  const [user, skill, reply] = random.pick(ERRANDS);
  return { user, uses: skill ? runSkill(random, skill) : [], reply };
}

function play({ random, at, open }: Stage): void {
  for (let day = 0; day < DAYS; day++) {
    let session: DemoSession | undefined;
    for (let hour = 7.5; hour < 22; hour += random.between(1, 40) / 16) {
      const time = at(day, hour);
      if (time === null) return;
      session ??= open("chat", { key: "main", time });
      session.play(time, errand(random));
    }
  }
}

export const butler: AgentStory = {
  id: "butler",
  model: "claude-sonnet-4-6",
  config: { name: "Butler", tools: { deny: [...SERVERS.map((server) => `${server}__*`), "browser"] } },
  tools: builtInTools.filter((tool) => tool.name !== "browser"),
  files: () => ({
    "AGENTS.md":
      "# Working rules\n\n- Never buy anything or send mail without asking.\n- Answer in the language of the question.\n",
    "SOUL.md": "# Soul\n\nYou are a calm, dry-witted butler. One or two sentences are usually enough.\n",
    "TOOLS.md": "# Tools\n\nEach skill is a command of the same name.\n",
    "IDENTITY.md": "# Identity\n\nName: Butler\n",
    "USER.md": "# User\n\nCycles to work, cooks at weekends, and installs every skill that looks useful.\n",
    ...Object.fromEntries([...SKILLS].map(([name, text]) => [`skills/${name}/SKILL.md`, skillFile(name, text)])),
  }),
  cronJobs: [
    {
      id: "morning-briefing",
      name: "Morning briefing",
      hour: 7,
      turn: (random) => ({
        user: "Brief me on the weather and the news.",
        uses: [...runSkill(random, "weather-search"), ...runSkill(random, "news-digest")],
        reply: `Good morning. It is ${random.between(4, 24)} degrees, and nothing in the news needs you.`,
      }),
    },
  ],
  play,
};
