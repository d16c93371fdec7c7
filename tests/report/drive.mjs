// Opens reports in headless Chromium, works their controls, and prints what it saw as JSON.
//
//   node drive.mjs PAGE.html...        with SCREENSHOTS=FOLDER, it also saves pictures
import { basename, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const rowTexts = (page) =>
  page.locator(".forest tbody tr:visible td:first-child").allTextContents();

async function workForest(page) {
  const rows = await rowTexts(page);
  if (rows.length < 2) return {};
  await page.locator(".forest th:nth-child(2) button").focus();
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  const sorted = (await page.locator(".forest tbody .figure").allTextContents()).map(parseFloat);
  await page.locator("input[type=search]").fill("DOSE");
  const filtered = await rowTexts(page);
  await page.locator("input[type=search]").fill("");
  await page.locator(".forest tbody a").first().focus();
  await page.keyboard.press("Enter");
  await page.locator("details[open] dl").first().waitFor();
  return { rows, sorted, filtered };
}

async function workFlame(page) {
  const frames = page.locator(".flame").first().locator("button");
  if ((await frames.count()) < 2) return {};
  const top = await frames.first().textContent();
  await frames.nth(1).focus();
  await page.keyboard.press("Enter");
  return { zooms: top === "all" && (await frames.first().textContent()) !== "all" };
}

async function look(page, name) {
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const save = (kind) =>
    process.env.SCREENSHOTS &&
    page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${kind}.png`, fullPage: true });
  const light = await paper();
  await save("light");
  await page.locator("button.theme").click();
  const switchesTheme = (await paper()) !== light;
  await page.setViewportSize({ width: 375, height: 700 });
  await save("phone");
  const fitsPhone = await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);
  await page.emulateMedia({ media: "print" });
  return { switchesTheme, fitsPhone, printsLight: (await paper()) === light };
}

async function visit(browser, path) {
  const page = await browser.newPage({ viewport: { width: 1180, height: 800 } });
  const url = pathToFileURL(resolve(path)).href,
    faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on(
    "request",
    (request) =>
      request.url() === url || request.url().startsWith("data:") || faults.push(request.url()),
  );
  await page.goto(url);
  const milliseconds = await page.evaluate(
    () =>
      new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now())))),
  );
  const seen = { path, milliseconds, faults, ...(await workForest(page)) };
  await page.evaluate(() =>
    Promise.all(
      [...document.querySelectorAll("details:not([open])")]
        .slice(0, 12)
        .map((one) => new Promise((done) => Object.assign(one, { ontoggle: done, open: true }))),
    ),
  );
  Object.assign(
    seen,
    await workFlame(page),
    await look(page, basename(path, ".html")),
    await page.evaluate(() => ({
      sections: [...document.querySelectorAll("h2")].map((heading) => heading.textContent),
      charts: [
        ...new Set(
          [...document.querySelectorAll("figcaption b")].map((title) => title.textContent),
        ),
      ],
      facts: [...document.querySelectorAll("dd")].map((fact) => fact.textContent),
      injected: document.querySelectorAll("blink").length,
      holes:
        document
          .querySelector("main")
          .innerHTML.match(/.{0,40}\b(undefined|NaN|null|Infinity)\b/g) ?? [],
    })),
  );
  await page.close();
  return seen;
}

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND"],
});
const pages = [];
for (const path of process.argv.slice(2)) pages.push(await visit(browser, path));
await browser.close();
console.log(JSON.stringify(pages));
