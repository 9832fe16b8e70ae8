// A workspace in which to run the built programs, and Chromium to open what they write.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const BIN = resolve(process.env.AHC_TEST_BIN ?? join(ROOT, "build", "bin"));

function findChromium() {
  const folders = process.env.PATH.split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  assert.ok(found, "chromium is not on PATH");
  return found;
}

export class Studio {
  folder = mkdtempSync(join(tmpdir(), "ahc web 作業 "));
  #browser;

  path(name) {
    return resolve(this.folder, name);
  }

  write(name, content) {
    writeFileSync(this.path(name), content, { mode: 0o755 });
  }

  /** Runs a shell command with the built programs on PATH, and gives its output. */
  run(command, status = 0) {
    const env = { ...process.env, PATH: BIN + delimiter + process.env.PATH };
    const done = spawnSync(command, { shell: true, cwd: this.folder, env, encoding: "utf8", maxBuffer: Infinity });
    assert.equal(done.status, status, `${command}\n${done.stderr}`);
    return done.stdout;
  }

  /** Opens a file for `use`, and fails if the page logs an error or asks for anything but itself. */
  async visit(name, use, options = {}) {
    this.#browser ??= await chromium.launch({ executablePath: findChromium() });
    const page = await this.#browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
    page.setDefaultTimeout(120_000);
    const url = pathToFileURL(this.path(name)).href;
    const complaints = [];
    page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error.stack));
    page.on("request", (request) => request.url() !== url && complaints.push(`asked for ${request.url()}`));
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
    rmSync(this.folder, { recursive: true });
  }
}

/** Waits until whatever is due has been drawn. */
export function settle(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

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
