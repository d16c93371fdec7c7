// Opens pages of GC logs in headless Chromium, and prints what it saw as JSON.
//
//   node drive_gc.mjs PAGE.html...
//
// With WORK=1 it also zooms and narrows them, and with SCREENSHOTS=FOLDER it saves pictures.
import { basename, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

async function workZoom(page) {
  const chart = page.locator(".over-time svg").first();
  if (!(await chart.count())) return {};
  await chart.scrollIntoViewIfNeeded();
  const whole = await chart.textContent();
  const { x, y, width } = await chart.boundingBox();
  await page.mouse.move(x + width * 0.5, y + 100);
  const readout = await page.locator(".readout").first().textContent();
  await page.mouse.down();
  await page.mouse.move(x + width * 0.7, y + 100);
  await page.mouse.up();
  const zoomed = await page.locator("#over-time").textContent();
  await page.getByRole("button", { name: "All" }).first().press("Enter");
  const zooms = !zoomed.includes(whole) && (await chart.textContent()) === whole;
  return { readout, zooms };
}

async function visit(page, path) {
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  const save = (kind) =>
    process.env.SCREENSHOTS &&
    page.screenshot({
      path: `${process.env.SCREENSHOTS}/${basename(path, ".html")}-${kind}.png`,
      fullPage: true,
    });
  await page.emulateMedia({ colorScheme: "light" });
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.goto(pathToFileURL(resolve(path)).href);
  await save("wide");
  const seen = await page.evaluate(() => {
    const texts = (selector) => [...document.querySelectorAll(selector)].map((n) => n.textContent);
    return {
      charts: texts("figcaption b"),
      findings: texts(".findings b"),
      flags: texts(".flag").length,
      methods: texts(".methods td:first-child"),
      columns: texts("#findings h3"),
      injected: texts("blink").length,
      holes: document.querySelector("main")?.innerHTML.match(/\b(undefined|NaN|null|Infinity)\b/g),
    };
  });
  if (process.env.WORK) {
    Object.assign(seen, await workZoom(page));
    await page.emulateMedia({ colorScheme: "dark" });
    await save("dark");
    await page.setViewportSize({ width: 375, height: 700 });
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(done)));
    await save("narrow");
    seen.fitsPhone = await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);
  }
  page.removeAllListeners("console").removeAllListeners("pageerror");
  return { path, faults, ...seen };
}

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND"],
});
const page = await browser.newPage();
const pages = [];
for (const path of process.argv.slice(2)) pages.push(await visit(page, path));
await browser.close();
console.log(JSON.stringify(pages));
