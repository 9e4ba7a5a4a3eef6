// Installs Node 24, OpenClaw and the reference MCP servers from npm, once, into a cache outside the repository.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

const NODE_VERSION = "24.24.0";
const MCP_SERVERS_VERSION = "2026.8.31";
const cache = process.env.CLAWBACK_LIVE_CACHE ?? join(homedir(), ".cache", "clawback-live");

function installed(name, packages) {
  const folder = join(cache, name);
  if (existsSync(folder)) return folder;
  console.log(`Installing ${packages.join(", ")} into ${folder}`);
  mkdirSync(cache, { recursive: true });
  // An interrupted install must not look like a finished one.
  const staging = mkdtempSync(`${folder}.partial-`);
  const flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
  execFileSync("npm", ["install", "--prefix", staging, ...flags, ...packages], { stdio: "inherit" });
  renameSync(staging, folder);
  return folder;
}

/** The folders that `sandbox/enter.sh` mounts. */
export function install(version) {
  const node = `node-linux-${process.arch}`;
  const servers = ["filesystem", "memory", "everything"].map(
    (name) => `@modelcontextprotocol/server-${name}@${MCP_SERVERS_VERSION}`,
  );
  const compileCache = join(cache, "compiled", version);
  mkdirSync(compileCache, { recursive: true });
  return {
    NODE: join(installed(`node-${NODE_VERSION}`, [`${node}@${NODE_VERSION}`]), "node_modules", node),
    OPENCLAW: installed(`openclaw-${version}`, [`openclaw@${version}`]),
    MCP_SERVERS: installed(`mcp-servers-${MCP_SERVERS_VERSION}`, servers),
    COMPILE_CACHE: compileCache,
  };
}
