// Runs an exported Godot web game in headless Chromium, as if it were a native process: prints its
// console to stdout, and exits with its exit status.
//
//   node run_game.mjs CHROMIUM_PATH URL [GODOT_ARGS...]
import { chromium } from "playwright-core";

const [executablePath, url, ...godotArgs] = process.argv.slice(2);
const exitStatus = Promise.withResolvers();

// Runs in the page before its own scripts. The engine's main loop waits for animation frames, which
// would limit it to 60 iterations a second.
function removeFrameRateLimit() {
  const channel = new MessageChannel();
  const callbacks = [];
  channel.port1.onmessage = () => callbacks.shift()(performance.now());
  window.requestAnimationFrame = (callback) => {
    callbacks.push(callback);
    channel.port2.postMessage(null);
  };
}

// The exported page passes no arguments to the engine and ignores its exit status.
function injectEngineConfig(html) {
  const constructorCall = "new Engine(GODOT_CONFIG)";
  if (!html.includes(constructorCall)) throw new Error(`${url} does not contain "${constructorCall}"`);
  const config = `{ ...GODOT_CONFIG, args: ${JSON.stringify(godotArgs)}, onExit: reportExitStatus }`;
  return html.replace(constructorCall, () => `new Engine(${config})`);
}

const response = await fetch(url);
const body = injectEngineConfig(await response.text());
const browser = await chromium.launch({
  executablePath,
  args: ["--disable-gpu", "--enable-unsafe-swiftshader", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
});
try {
  const page = await browser.newPage();
  page.on("console", (message) => console.log(message.text()));
  page.on("pageerror", (error) => exitStatus.reject(error));
  page.on("crash", () => exitStatus.reject(new Error("the page crashed")));
  await page.exposeFunction("reportExitStatus", exitStatus.resolve);
  await page.addInitScript(removeFrameRateLimit);
  await page.route(url, (route) => route.fulfill({ contentType: "text/html", body }));
  [process.exitCode] = await Promise.all([exitStatus.promise, page.goto(url)]);
} finally {
  await browser.close();
}
