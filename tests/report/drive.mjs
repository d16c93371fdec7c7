// Opens reports in headless Chromium, works their controls, and prints what it saw as JSON.
//
//   node drive.mjs PAGE.html[#PART]...        with SCREENSHOTS=FOLDER, it also saves pictures
//
// The drawing of the machine is looked at only in a page with "topology" in its name.
import { basename, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const WIDE = { width: 1180, height: 800 };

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

async function press(page, readout, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  return readout.textContent();
}

async function workFlame(page) {
  const flame = page.locator(".flame").first(),
    frames = flame.locator("button");
  const names = await frames.allTextContents();
  if (names.length < 2) return {};
  await frames.first().focus();
  const readout = flame.locator("xpath=following-sibling::p");
  const walked = await press(page, readout, "ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp");
  const stops = await frames.evaluateAll((all) => all.filter((one) => one.tabIndex >= 0).length);
  await page.keyboard.press("Enter");
  const zooms = names[0] === "all" && (await frames.first().textContent()) !== "all";
  return { zooms, flame: { names, walked, stops } };
}

async function workChart(page) {
  const figure = page.locator("figure:has(svg)").first();
  if (!(await figure.count())) return {};
  await figure.locator("svg").focus();
  return { secondPoint: await press(page, figure.locator(".readout"), "ArrowRight") };
}

// Runs in the page.
function cellsOffThePage() {
  return [...document.querySelectorAll("td")]
    .filter((cell) => cell.getBoundingClientRect().right > innerWidth)
    .map((cell) => cell.textContent);
}

async function lookOnPaper(page) {
  await page.setViewportSize({ width: 718, height: 1000 }); // A4, less its margins
  await page.emulateMedia({ media: "print" });
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  const printed = {
    cut: await page.evaluate(cellsOffThePage),
    text: (await page.locator("main").innerText()).slice(0, 50000),
  };
  await save(page, "print");
  await page.evaluate(() => dispatchEvent(new Event("afterprint")));
  await page.emulateMedia({ media: "screen" });
  await page.setViewportSize(WIDE);
  return printed;
}

async function save(page, kind) {
  if (!process.env.SCREENSHOTS) return;
  const name = basename(new URL(page.url()).pathname, ".html");
  await page.screenshot({
    path: `${process.env.SCREENSHOTS}/${name}-${kind}.png`,
    fullPage: true,
    clip: { x: 0, y: 0, width: WIDE.width, height: 5000 },
  });
}

async function look(page, hasTopology) {
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  // The drawing is opaque, so only its own colours can change the middle of its picture.
  const topology = async () => {
    await page.locator("img").first().scrollIntoViewIfNeeded();
    const { x, y } = await page.locator("img").first().boundingBox();
    return page.screenshot({ clip: { x: x + 4, y: Math.max(0, y) + 4, width: 100, height: 50 } });
  };
  const light = await paper(),
    lightTopology = hasTopology && (await topology());
  await save(page, "light");
  await page.locator("button.theme").dispatchEvent("click");
  const switchesTheme = (await paper()) !== light;
  const darkensTopology = hasTopology && !lightTopology.equals(await topology());
  await save(page, "dark");
  await page.setViewportSize({ width: 390, height: 700 });
  await save(page, "phone");
  const fitsPhone = await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);
  const offPhone = await page.evaluate(cellsOffThePage);
  await page.emulateMedia({ media: "print" });
  const printsLight = (await paper()) === light;
  return { switchesTheme, darkensTopology, fitsPhone, offPhone, printsLight };
}

// Runs in the page, before anything is pressed.
function firstSight() {
  const all = (selector) => [...document.querySelectorAll(selector)];
  return {
    answer: document.querySelector("main > .answer:first-child")?.innerText.split(/\n+/) ?? [],
    answerLinks: all(".answer a").map(
      (link) => document.querySelector(link.hash)?.querySelector("summary").textContent,
    ),
    open: all("details[open]").map((one) => one.id),
    budgetLabels: all(".whisker .budget")
      .slice(0, 5)
      .map((line) => getComputedStyle(line, "::after").content),
  };
}

async function visit(context, address) {
  const [path, part] = address.split("#");
  const page = await context.newPage();
  const url = pathToFileURL(resolve(path)).href,
    faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on(
    "request",
    (request) =>
      request.url().split("#")[0] === url || request.url().startsWith("data:") || faults.push(request.url()),
  );
  await page.goto(part ? `${url}#${part}` : url);
  const milliseconds = await page.evaluate(
    () =>
      new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now())))),
  );
  const seen = { path, milliseconds, faults, ...(await page.evaluate(firstSight)) };
  Object.assign(seen, { printed: await lookOnPaper(page) }, await workForest(page));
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
    await workChart(page),
    await look(page, path.includes("topology")),
    await page.evaluate(() => ({
      sections: [...document.querySelectorAll("h2")].map((heading) => heading.textContent),
      charts: [
        ...new Set(
          [...document.querySelectorAll("figcaption b")].map((title) => title.textContent),
        ),
      ],
      facts: [...document.querySelectorAll("dd")].map((fact) => fact.textContent),
      chartTexts: [...document.querySelectorAll("figure svg text, figure svg title")].map(
        (text) => text.textContent,
      ),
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
const context = await browser.newContext({ viewport: WIDE });
const pages = [];
for (const path of process.argv.slice(2)) pages.push(await visit(context, path));
await browser.close();
console.log(JSON.stringify(pages));
