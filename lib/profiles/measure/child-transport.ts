// An MCP stdio transport that ends the server's whole process tree. The SDK's own ends only its direct child, which
// leaves the real server running behind `npx`, `uvx` or a shell script.
import { type ChildProcess, spawnSync } from "node:child_process";
import { once } from "node:events";
import { getDefaultEnvironment } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ReadBuffer, serializeMessage } from "@modelcontextprotocol/sdk/shared/stdio.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { JSONRPCMessage } from "@modelcontextprotocol/sdk/types.js";
import spawn from "cross-spawn";
import { errorCode } from "../files";
import type { StdioLaunch } from "./launch";

/** Time to exit by itself once its input ends; a `docker run -i` needs that to stop its container. */
const GRACE_MS = 2000;
const KEPT_ERROR_CHARS = 2000;
const WINDOWS = process.platform === "win32";

export class ChildTransport implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;
  /** The end of what the server wrote to standard error. */
  errorOutput = "";
  private child?: ChildProcess;
  private closing?: Promise<void>;

  constructor(private readonly launch: StdioLaunch) {}

  async start(): Promise<void> {
    const { command, args, env, cwd } = this.launch;
    const childEnv = { ...getDefaultEnvironment(), ...env } as NodeJS.ProcessEnv;
    const child = spawn(command, args, { cwd, env: childEnv, detached: !WINDOWS, windowsHide: true });
    this.child = child;
    process.once("exit", this.killTree);

    const buffer = new ReadBuffer();
    child.stdout?.on("data", (chunk: Buffer) => this.receive(buffer, chunk));
    child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      this.errorOutput = (this.errorOutput + text).slice(-KEPT_ERROR_CHARS);
    });
    child.stdin?.on("error", (error) => this.onerror?.(error));
    child.on("error", (error) => this.onerror?.(error));
    child.on("close", () => this.onclose?.());
    await once(child, "spawn");
  }

  private receive(buffer: ReadBuffer, chunk: Buffer): void {
    try {
      buffer.append(chunk);
    } catch {
      // The SDK refuses a line that never ends.
      void this.close();
    }
    for (;;) {
      try {
        const message = buffer.readMessage();
        if (!message) return;
        this.onmessage?.(message);
      } catch (error) {
        // Servers print banners among their messages; the lines after one still count.
        this.onerror?.(error as Error);
      }
    }
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.child?.stdin?.write(serializeMessage(message));
  }

  close(): Promise<void> {
    this.closing ??= this.stop();
    return this.closing;
  }

  private async stop(): Promise<void> {
    // Windows finds a tree only through a parent that is still alive.
    if (!WINDOWS) {
      this.child?.stdin?.end();
      await this.exited();
    }
    this.killTree();
    await this.exited();
    process.off("exit", this.killTree);
  }

  private async exited(): Promise<void> {
    const { child } = this;
    if (!child?.pid || child.exitCode !== null || child.signalCode !== null) return;
    await once(child, "exit", { signal: AbortSignal.timeout(GRACE_MS) }).catch(() => undefined);
  }

  private readonly killTree = (): void => {
    const pid = this.child?.pid;
    if (!pid) return;
    try {
      if (WINDOWS) spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { windowsHide: true });
      else process.kill(-pid, "SIGKILL");
    } catch (error) {
      // The group is gone; macOS says EPERM while only zombies remain.
      if (errorCode(error) !== "ESRCH" && errorCode(error) !== "EPERM") throw error;
    }
  };
}
