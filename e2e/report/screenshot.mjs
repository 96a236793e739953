// Makes docs/images/report.png from the Parley demo: CHROMIUM=chromium-path node screenshot.mjs
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { demo, launch, report, scratch } from './support.mjs';

const WIDTH = 1120;

const address = report(demo('parley'));
const browser = await launch();
const page = await browser.newPage({ viewport: { width: WIDTH, height: 800 } });
await page.goto(address);
const { y, height } = await page.locator('.course').boundingBox();
await page.screenshot({
  path: fileURLToPath(new URL('../../docs/images/report.png', import.meta.url)),
  fullPage: true,
  clip: { x: 0, y: 0, width: WIDTH, height: y + height + 12 },
});
await browser.close();
fs.rmSync(scratch, { recursive: true, force: true });
