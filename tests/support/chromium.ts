import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const USUAL_PLACES = [
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((dir) => NAMES.map((name) => join(dir, name)));

export const launchOptions = {
  // The system's browser. Where there is none, Playwright uses its own.
  executablePath: process.env.CHROMIUM_PATH ?? [...onPath, ...USUAL_PLACES].find(existsSync),
  // Without a graphics card, the emulated one costs more than it saves.
  args: ["--disable-gpu"],
};
