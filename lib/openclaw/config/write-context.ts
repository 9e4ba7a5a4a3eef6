// What every writer of a change is given, and the reasons that it can give for not writing one.
import type { Text } from "../../text/text";
import type { AgentSetup } from "../setup";
import type { JsonObject } from "./json";

export interface WriteContext {
  version: string;
  setups: readonly AgentSetup[];
  /** Set only where the change must spare other agents. */
  agent: string | undefined;
}

/** The changed config, or why it stays as it is. */
export type Written = { config: JsonObject } | { reason: Text };

export const REFUSALS = {
  noKey: (version: string): Text => ({
    en: `OpenClaw ${version} has no setting for this.`,
    zh: `OpenClaw ${version} 没有对应的设置。`,
  }),
  badValue: (version: string): Text => ({
    en: `OpenClaw ${version} does not accept this value.`,
    zh: `OpenClaw ${version} 不接受这个值。`,
  }),
  unknownAgent: (agent: string): Text => ({
    en: `The config has no agent “${agent}”.`,
    zh: `配置中没有名为“${agent}”的智能体。`,
  }),
  unknownServer: (name: string): Text => ({
    en: `The config does not say how to start the server “${name}”.`,
    zh: `配置中没有服务器“${name}”的启动方式。`,
  }),
  allAgentsOnly: {
    en: "OpenClaw can set this only for all agents together.",
    zh: "OpenClaw 只能为所有智能体统一设置此项。",
  },
  assumption: {
    en: "This is an assumption for the simulation, not a setting.",
    zh: "这是模拟时的假设，不是一项设置。",
  },
  noModel: {
    en: "The cache is set model by model, and the config names no model.",
    zh: "缓存需要按模型设置，但配置中没有指定模型。",
  },
  behindPattern: {
    en: "A pattern in the config keeps this off, along with other tools. Edit the pattern by hand.",
    zh: "配置中的一条通配规则把它和其他工具一起关闭了，请手动修改该规则。",
  },
};
