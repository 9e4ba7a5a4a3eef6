// A pottery shop's agent, in Chinese. For two weeks, every heartbeat re-sends the day's product photos to Opus,
// while the middle of its long persona file never reaches the model.
import { fill, type Random } from "../random";
import type { DemoSession, Turn } from "../session";
import { type AgentStory, DAYS, type Stage, skillFile } from "../story";
import { builtInTools, SERVERS } from "../tools";

const SOUL_CHARS = 27_673;
const BUSY_FROM = DAYS - 15;
/** OpenClaw compacts at the window less its reserve; this leaves room for one more turn. */
const COMPACT_AT = 160_000;

const WARES = ["青瓷茶杯", "粗陶花瓶", "手绘盖碗", "柴烧茶壶", "白瓷餐盘", "窑变咖啡杯", "冰裂纹笔洗"] as const;
const SELLING_POINTS = [
  "釉面温润，迎着光能看到细密的开片，每一只的纹路都不一样。",
  "手工拉坯，杯口略薄，握在手里分量刚好，适合每天使用。",
  "高温烧制，不含铅镉，可以放进洗碗机，但不建议明火加热。",
  "底部保留了陶土本色，已经打磨光滑，不会划伤桌面。",
  "建议主图用侧光那一张，背景更干净，颜色也最接近实物。",
  "配礼盒和手写卡片，运输途中如有破损，我们免费补发。",
] as const;
const SITUATIONS = ["询问尺寸", "嫌价格高", "收到破损件", "催发货", "想要定制", "申请退款", "担心色差"] as const;
const MANNERS = [
  "先说明实际情况，再给出两个可选的办法，不要替客人做决定",
  "语气要像老朋友，不用“亲”，也不要连用感叹号",
  "如实说明手作器物的差异，绝不承诺和照片完全一致",
  "超过两百元的补偿必须先问店主，不可以自己答应",
  "查过订单再回答，拿不准就说需要确认，并给出答复的时间",
] as const;

const rule = (random: Random): string =>
  `- 客人就${random.pick(WARES)}${random.pick(SITUATIONS)}时，${random.pick(MANNERS)}。`;

function soul(random: Random): string {
  const chapters = ["说话的方式", "认识我们的器物", "售后与退款", "绝对不能做的事", "老客人", "节日与上新"];
  const body = chapters.map((title) => `## ${title}\n\n${fill(SOUL_CHARS / chapters.length, () => rule(random))}`);
  return `${`# 小雨\n\n你是陶器小店的店员小雨。\n\n${body.join("\n")}`.slice(0, SOUL_CHARS - 1)}。`;
}

const orders = (random: Random, chars: number) => ({
  tool: "exec",
  args: { command: `shop orders --after ${random.between(70_000, 99_999)}` },
  result: fill(
    chars,
    () => `${random.between(70_000, 99_999)} ${random.pick(WARES)} ${random.pick(["待发货", "已签收"])}`,
  ),
});

function listing(random: Random): Turn {
  const ware = random.pick(WARES);
  return {
    user: `${ware}${random.pick(["刚出窑，帮我挑主图，再写一段介绍。", "重新拍了一组，看看哪几张能用。", "今晚上架，按这些照片写详情页。"])}`,
    photos: random.between(12, 20),
    reply: `这组${ware}拍得不错。${fill(220, () => random.pick(SELLING_POINTS))}`,
  };
}

const question = (random: Random): Turn => ({
  user: `有位买${random.pick(WARES)}的客人${random.pick(SITUATIONS)}，查一下订单，帮我回一句。`,
  uses: [orders(random, random.between(300, 1100))],
  reply: `查到了。可以这样回：${random.pick(SELLING_POINTS)}有任何问题随时找我。`,
});

function playHalfHour(random: Random, session: DemoSession, time: number, hour: number, busy: boolean): void {
  if (busy) session.heartbeat(time, random.chance(0.8) ? [orders(random, 200)] : []);
  if (hour < 9 || hour >= 22) return;
  const evening = busy && hour >= 20;
  const turns = busy ? random.pick([evening ? 1 : 0, 1, 2, 2, 2]) : Number(random.chance(0.2));
  for (let turn = 1; turn <= turns; turn++) {
    if (session.promptTokens > COMPACT_AT) session.compact(`## 摘要\n${fill(1400, () => rule(random))}`, 4);
    const withPhotos = evening || random.chance(busy ? 0.5 : 0.1);
    session.play(time + turn * random.between(300_000, 600_000), withPhotos ? listing(random) : question(random));
  }
}

function play({ random, at, open }: Stage): void {
  let session: DemoSession | undefined;
  for (let day = 0; day < DAYS; day++) {
    for (let hour = day === 0 ? 9 : 0; hour < 24; hour += 0.5) {
      const time = at(day, hour);
      if (time === null) return;
      if (!session || (day % 5 === 0 && hour === 9)) {
        const batch = 14 + day / 5;
        session = open("chat", { key: "main", time });
        session.play(time, { ...listing(random), user: `Photos of kiln batch ${batch} 第 ${batch} 窑上新` });
      } else {
        playHalfHour(random, session, time, hour, day >= BUSY_FROM);
      }
    }
  }
}

export const shop: AgentStory = {
  id: "shop",
  model: "claude-opus-4-6",
  config: {
    name: "小雨",
    heartbeat: { every: "30m", target: "last" },
    tools: { deny: SERVERS.map((server) => `${server}__*`) },
  },
  tools: builtInTools,
  files: (random) => ({
    "AGENTS.md": "# 工作规则\n\n- 改价格、下架商品之前必须先问店主。\n- 不要把客人的地址和电话写进任何文件。\n",
    "SOUL.md": soul(random),
    "TOOLS.md": "# 工具\n\n- `shop orders` 查订单，`shop stock` 查库存。\n",
    "IDENTITY.md": "# 身份\n\n名字：小雨\n",
    "USER.md": "# 店主\n\n白天在工作室做陶，晚上拍照上新。喜欢简短的回答。\n",
    "HEARTBEAT.md": `# 每次检查\n\n${WARES.map((ware) => `- ${ware}有没有新订单或差评？库存少于三件就提醒我。`).join("\n")}\n`,
    "MEMORY.md": `# 记忆\n\n${fill(2400, () => `- ${random.pick(WARES)}：${random.pick(SELLING_POINTS)}`)}`,
    "skills/listing/SKILL.md": skillFile("listing", "根据照片撰写商品标题和详情页。"),
  }),
  cronJobs: [
    {
      id: "daily-sales",
      name: "每日销售汇总",
      hour: 22,
      turn: (random) => ({
        user: "汇总今天的订单。",
        uses: [orders(random, 2400)],
        reply: `今天共 ${random.between(12, 60)} 单，卖得最好的是${random.pick(WARES)}。`,
      }),
    },
  ],
  play,
};
