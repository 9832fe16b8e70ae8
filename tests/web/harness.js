// A workspace in which to run the built programs, and Chromium to open what they write.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const BIN = resolve(process.env.AHC_TEST_BIN ?? join(ROOT, "build", "bin"));

const ENV = { ...process.env, PATH: BIN + delimiter + process.env.PATH, BROWSER: "true", XDG_STATE_HOME: BIN };

export function findProgram(...names) {
  const folders = process.env.PATH.split(delimiter);
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  assert.ok(found, `${names[0]} is not on PATH`);
  return found;
}

export class Studio {
  #browser;
  #started = [];

  constructor(folder = mkdtempSync(join(tmpdir(), "ahc web 作業 "))) {
    this.folder = folder;
  }

  path(name) {
    return resolve(this.folder, name);
  }

  write(name, content) {
    writeFileSync(this.path(name), content, { mode: 0o755 });
  }

  /** Runs a shell command with the built programs on PATH, and gives its output. */
  run(command, status = 0) {
    const done = spawnSync(command, { shell: true, cwd: this.folder, env: ENV, encoding: "utf8", maxBuffer: Infinity });
    assert.equal(done.status, status, `${command}\n${done.stderr}`);
    return done.stdout;
  }

  /** Starts a shell command, which is ended when the studio closes. */
  start(command) {
    const child = spawn(`exec ${command}`, {
      shell: true,
      cwd: this.folder,
      env: ENV,
      stdio: ["ignore", "pipe", "ignore"],
    });
    child.ended = once(child, "exit");
    this.#started.push(child);
    return child;
  }

  /** Starts a server, and gives its process with its `url`. */
  async serve(command = "ahc serve --port 0") {
    const server = this.start(command);
    const { value: url } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    assert.match(url ?? `${command} printed nothing`, /^http:/);
    return Object.assign(server, { url });
  }

  /**
   * Opens a file or a URL for `use`. Fails if the page logs an error that is not `expected`, or asks for anything but
   * its own file or this machine's servers.
   */
  async visit(name, use, { expected = /^$/, ...options } = {}) {
    this.#browser ??= await chromium.launch({
      executablePath: findProgram("chromium", "chromium-browser", "google-chrome"),
    });
    const page = await this.#browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
    page.setDefaultTimeout(120_000);
    const isServed = name.startsWith("http:");
    const url = isServed ? name : pathToFileURL(this.path(name)).href;
    const complaints = [];
    const complain = (text) => expected.test(text) || complaints.push(text);
    const isOwn = (asked) => asked.startsWith(isServed ? "http://127.0.0.1:" : url) || /^(about|data):/.test(asked);
    page.on("console", (message) => message.type() === "error" && complain(message.text()));
    page.on("pageerror", (error) => complain(error.stack || error.message));
    page.on("request", (request) => isOwn(request.url()) || complain(`asked for ${request.url()}`));
    try {
      await page.goto(url);
      await settle(page);
      return await use(page);
    } finally {
      await page.close();
      assert.deepEqual(complaints, []);
    }
  }

  async close() {
    await this.#browser?.close();
    for (const child of this.#started) child.kill();
    await Promise.all(this.#started.map(({ ended }) => ended));
    rmSync(this.folder, { recursive: true });
  }
}

/** Waits until whatever is due has been drawn. */
export function settle(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

export const sees = (root, text) => root.getByText(text, { exact: true }).waitFor();
export const visualizer = (page, at = 0) => page.locator("iframe.web").nth(at).contentFrame();

export async function textsOf(page, selector) {
  await settle(page);
  return page.locator(selector).allTextContents();
}

export async function pixelsOf(page, selector) {
  await settle(page);
  return page.$eval(selector, (canvas) => canvas.toDataURL());
}

/** The point of the window that is some share of the way across and down an element. */
export async function pointIn(page, selector, across, down) {
  const target = page.locator(selector).first();
  await target.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await target.boundingBox();
  return [x + across * width, y + down * height];
}

export async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 4 });
  await page.mouse.up();
}

/** Whether all of an element is inside the window, with nothing on top of its middle. */
export function isInView(page, selector) {
  return page.$eval(selector, (target) => {
    const { left, top, right, bottom } = target.getBoundingClientRect();
    const isOnTop = target.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
    return isOnTop && left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight && bottom - top > 15;
  });
}

/** The words that some box, or the window, shows only in part. */
export async function cutTexts(page, selector = "body") {
  await settle(page);
  return page.$eval(selector, (root) => {
    const cut = [];
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let text = texts.nextNode(); text; text = texts.nextNode()) {
      const range = new Range();
      range.selectNode(text);
      const { left, right, width } = range.getBoundingClientRect();
      for (let box = text.parentElement; box && width > 0; box = box.parentElement) {
        const edges = box.getBoundingClientRect();
        const clips = box === document.documentElement || getComputedStyle(box).overflowX !== "visible";
        if (clips && (left < edges.left - 1 || right > edges.right + 1)) cut.push(text.data);
      }
    }
    return cut;
  });
}

/** Presses Escape, and waits until the browser has gone back to the view. */
export async function closeCase(page) {
  const back = await page.evaluateHandle(() => [new Promise((done) => addEventListener("popstate", done))]);
  await page.keyboard.press("Escape");
  await back.evaluate(async ([done]) => void (await done));
}

/** Makes the studio a contest whose answer is its score, with a local picture and the stand-in web visualizer. */
export function setUpContest(studio) {
  cpSync(join(ROOT, "tests", "fixtures", "web-visualizer"), studio.path("web"), { recursive: true });
  studio.write("web/stand_in_bg.wasm", "\0asm\x01\0\0\0");
  studio.write("judge.sh", `#!/bin/sh\necho "<svg><text y='20'>drawn $(cat "$2")</text></svg>" > vis.html\ncat "$2"\n`);
  const tools = ['generator = "echo {seed}"', 'scorer = "./judge.sh {input} {answer}"', 'web_visualizer = "web"'];
  studio.write("ahc.toml", ["[problems.echo]", 'objective = "max"', "time_limit = 100", ...tools].join("\n"));
}
