// Pools of generated lines, salted with fresh numbers as they are drawn.
import { hex, int, pareto, pick, skewed, times, u32 } from "./random";

const EN = `the to and of a in is for that it with on you this we can not be from was after before when should will
  file error request update check calendar meeting email report build deploy server user message result config test
  invoice flight weather dinner budget review branch release database backup summary schedule reminder customer ticket
  failed changed missing pending finished delayed approved slow expensive tomorrow yesterday quickly already probably
  migration latency certificate warehouse subscription itinerary prescription quarterly dependency regression landlord
  telescope marathon sourdough orchestra thermostat reimbursement neighbourhood photograph negotiation Lisbon Kyoto`.split(
  /\s+/,
);
const ZH =
  `的 了 我 你 是 在 和 也 就 都 帮我 看看 今天 明天 这个 一下 已经 可以 需要 如果 因为 所以 然后 还是 没有 怎么
  文件 配置 日程 邮件 天气 会议 项目 报告 服务器 数据库 账单 模型 工具 飞书 文档 企业微信 深圳 上海 晚饭 周末 提醒 总结
  检查 更新 删除 发送 部署 失败 成功 超时 备份 预算 客户 合同 发票 航班 酒店 快递 体检 健身 咖啡 火锅 电影 想你 开心
  撒娇 生气 温柔 记得 昨晚 路上 堵车 降温 雨伞 季度 复盘 需求 评审 上线 回滚 权限 证书 延迟 缓存 索引 仓库 房租 旅行`.split(
    /\s+/,
  );
export const word = () => pick(EN.slice(25));
const camel = () => word().toLowerCase() + word().replace(/^./, (c) => c.toUpperCase());
export const filePath = () => `src/${word()}/${camel()}.${pick(["ts", "ts", "py", "md", "json"])}`;
const LINES = {
  en: () =>
    times(int(5, 22), () => skewed(EN))
      .join(" ")
      .replace(/^./, (c) => c.toUpperCase()) + pick([".", ".", " (§).", "?"]),
  zh: () =>
    times(int(1, 3), () => times(int(3, 8), () => skewed(ZH)).join("")).join("，") +
    pick(["。", "。", "，共§条。", "？", "～😊"]),
  code: () =>
    "  ".repeat(int(0, 3)) +
    pick([
      () => `const ${camel()} = await ${camel()}(${camel()}, { limit: § });`,
      () => `if (!${camel()}?.${word()}) throw new Error("${word()} ${word()}: §\\n");`,
      () => `import { ${camel()} } from "./${filePath()}";`,
      () => `def ${word()}_${word()}(self, ${word()}=§): return self.${word()}["${word()}"]`,
      () => `} // ${skewed(ZH)}${skewed(ZH)} ${word()}`,
    ])(),
  log: () =>
    `${int(10, 23)}:${int(10, 59)}:${int(10, 59)} ${skewed(["INFO", "DEBUG", "WARN", "\x1b[31mERROR\x1b[0m"])} ${filePath()}:${int(1, 900)}\t${word()} ${word()} req=${hex()} took §ms`,
  json: () =>
    `{"id": §, "sha": "${hex()}", "title": "${word()} ${skewed(ZH)}", "url": "https://example.com/${word()}", "${pick(["state", "labels", "owner", "usage"])}": "${word()}"},`,
};
const CHARS_PER_TOKEN = { en: 4.6, zh: 1.15, code: 3.4, log: 2.8, json: 2.9 };
const POOLS = Object.fromEntries(
  Object.entries(LINES).map(([kind, make]) => [kind, times(20_000, () => make().split("§"))]),
);
export function text(kind, chars) {
  let value = "";
  do {
    const [head, tail] = pick(POOLS[kind]);
    value += (value ? "\n" : "") + (tail === undefined ? head : head + int(1, 99_999) + tail);
  } while (value.length < chars);
  return { value, tokens: Math.ceil(value.length / CHARS_PER_TOKEN[kind]) };
}
export function image() {
  // a PNG header with real dimensions, followed by noise
  const width = int(600, 1200),
    height = int(500, 1200);
  const bytes = Buffer.alloc(4 * pareto(10_000, 1.5, 250_000));
  for (let i = 0; i < bytes.length; i += 4) bytes.writeUInt32LE(u32(), i);
  bytes.write("89504e470d0a1a0a0000000d49484452", "hex");
  bytes.writeUInt32BE(width, 16);
  bytes.writeUInt32BE(height, 20);
  return {
    block: { type: "image", data: bytes.toString("base64"), mimeType: "image/png" },
    tokens: Math.ceil((width * height) / 750),
  };
}
