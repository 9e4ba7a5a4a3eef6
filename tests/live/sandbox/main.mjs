// The sandbox's first process: carries out the harness's requests, and takes every other process with it when it ends.
import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { truthOf } from "../provider/truth.mjs";
import { PATIENCE_MS, STATE_DIR, USER_ENV } from "./layout.mjs";
import { startPlayer } from "./player.mjs";
import { saveHome } from "./save-home.mjs";

let player;
let version;

const actions = {
  async open(openclawVersion, scenario) {
    version = openclawVersion;
    player = await startPlayer(scenario);
  },
  play: (step) => player.play(step),
  rpc: (method, params) => player.rpc(method, params),
  stop: () => player.stop(),
  wire: () => player.wire,
  truth: () => truthOf(player.wire, version),
  run: (command, args) =>
    new Promise((resolve) => {
      const options = { env: USER_ENV, timeout: PATIENCE_MS, maxBuffer: Infinity };
      execFile(command, args, options, (error, stdout, stderr) => resolve({ ok: !error, stdout, stderr })).stdin.end();
    }),
  async save(folder) {
    await player.stop();
    mkdirSync(folder, { recursive: true });
    saveHome(STATE_DIR, `${folder}/home`);
    writeFileSync(`${folder}/wire.jsonl`, player.wire.map((entry) => `${JSON.stringify(entry)}\n`).join(""));
    writeFileSync(`${folder}/truth.json`, JSON.stringify(actions.truth()));
  },
};

process.on("disconnect", () => process.exit());
process.on("message", async ({ id, action, args }) => {
  try {
    process.send({ id, result: await actions[action](...args) });
  } catch (error) {
    process.send({ id, error: error.stack });
  }
});
