import type { Messages } from "./i18n";

export const messages = {
  close: { en: "Close", zh: "关闭" },
  cancel: { en: "Cancel", zh: "取消" },
  loading: { en: "Loading…", zh: "加载中…" },
  failed: { en: "This could not be loaded", zh: "加载失败" },
  retry: { en: "Try again", zh: "重试" },
  noRows: { en: "Nothing to show.", zh: "没有可显示的内容。" },
  more: (count: string) => ({ en: `${count} more`, zh: `其余 ${count} 项` }),
  exportAs: (format: string) => ({ en: `Export as ${format}`, zh: `导出为 ${format}` }),
  recorded: { en: "Recorded", zh: "实际记录" },
  estimated: { en: "Estimated", zh: "估算" },
  simulated: { en: "Simulated", zh: "模拟" },
  recordedMeans: { en: "From the usage that the provider reported", zh: "来自模型服务商返回的用量" },
  estimatedMeans: { en: "Worked out from sizes and traces in the logs", zh: "根据日志中的大小和痕迹推算" },
  simulatedMeans: { en: "Your history, replayed under other settings", zh: "按其他设置回放你的历史记录" },
} satisfies Messages;
