// A roll, a note and every tab of the console, in a stock Firefox, which Playwright cannot drive.
// It prints each tab that it visits, and fails on any error in the page.
import puppeteer from "puppeteer-core";

const [executablePath, link] = process.argv.slice(2);
const browser = await puppeteer.launch({ browser: "firefox", executablePath });
try {
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));

  const named = (name) => `::-p-aria([name="${name}"])`;
  const press = (name, within = "") => page.locator(`${within} ::-p-aria([name="${name}"][role="button"])`).click();
  const see = (text, within = "main") => page.locator(`${within} ::-p-text(${text})`).wait();
  const dialogsClosed = () => page.waitForSelector("dialog", { hidden: true });

  await page.goto(link);
  await see("Live", "header");
  await press("Start session");
  await press("Start", "dialog");
  await dialogsClosed();

  await press("Make a move");
  await page.locator("dialog ::-p-text(Take Cover)").click();
  await page.locator('dialog [name="dice"]').fill("1 1");
  await press("Roll", "dialog");
  await press("Done", "dialog");
  await dialogsClosed();
  await see("Pip rolled");

  await press("Write a note");
  await page.locator("dialog textarea").fill("The <b>pike</b> is back.");
  await page.locator("dialog button.primary").click();
  await dialogsClosed();
  await see("The <b>pike</b> is back.");

  for (const tab of await page.$$eval(`${named("Views")} a`, (links) => links.map((each) => each.textContent))) {
    await page.locator(`${named("Views")} ${named(tab)}`).click();
    await see(tab, "[aria-current]");
    await page.waitForFunction(() => !document.body.innerText.includes("Reading the log…"));
    faults.push(...(await page.$$eval("main [role=alert]", (alerts) => alerts.map((each) => each.textContent))));
    console.log(tab);
  }
  if (faults.length > 0) throw new Error(faults.join("\n"));
} finally {
  await browser.close();
}
