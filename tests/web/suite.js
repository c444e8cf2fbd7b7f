// Gives a file of tests one browser, and each test a profile of its own.
import { after, test } from "node:test";
import { launch } from "./browser.js";

export const DESKTOP = { viewport: { width: 800, height: 600 } };
export const PHONE = { viewport: { width: 844, height: 390 }, isMobile: true, hasTouch: true };

let starting;
after(async () => (await starting)?.close());

/** `body` is given Playwright's BrowserContext for the device. */
export function browserTest(name, body, device = DESKTOP) {
  test(name, async () => {
    const context = await (await (starting ??= launch())).newContext(device);
    try {
      await body(context);
    } finally {
      await context.close();
    }
  });
}
