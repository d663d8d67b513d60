/** Times what a page shows, from inside it and in the same way for both consoles. */
import { type BrowserContext, chromium, type Page } from '@playwright/test'

import { findChromium } from '../scripts/lib/chromium.js'

/** Something to see: the visible elements that match `css` have text. */
export interface Sign {
  css: string
  /** Their text holds each of these. */
  has?: string[]
  /** Their text, as `textOf` gave it earlier, has changed. */
  isNot?: string
}
export type Sight = Sign[]

declare global {
  interface Window {
    stopwatch: ReturnType<typeof createStopwatch>
    sightings: Promise<number>[]
    inputAt?: number
  }
}

/** Runs in the page, so it can use nothing else from this file. */
function createStopwatch(limitMs: number) {
  const textOf = (css: string) =>
    [...document.querySelectorAll(css)]
      .flatMap((each) => (each.checkVisibility() ? [each.textContent] : []))
      .join(' ')
      .trim()

  function holds({ css, has = [], isNot }: Sign) {
    const text = textOf(css)
    return text !== '' && text !== isNot && has.every((part) => text.includes(part))
  }

  /** Milliseconds from the start of the navigation to the end of the first frame with the sight in it. */
  const whenShown = (sight: Sight) =>
    new Promise<number>((resolve, reject) => {
      let frame = 0
      const observer = new MutationObserver(() => (frame ||= requestAnimationFrame(look)))
      function look() {
        frame = 0
        if (!sight.every(holds)) return
        observer.disconnect()
        // A message that is sent from an animation frame arrives once that frame is painted.
        const { port1, port2 } = new MessageChannel()
        port1.addEventListener('message', () => resolve(performance.now()))
        port1.start()
        port2.postMessage(null)
      }
      observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true })
      frame = requestAnimationFrame(look)
      setTimeout(() => {
        const lacking = sight.filter((sign) => !holds(sign))
        reject(new Error(`Never saw ${JSON.stringify(lacking)} at ${location.pathname}`))
      }, limitMs)
    })

  for (const type of ['keydown', 'beforeinput'])
    addEventListener(type, ({ timeStamp }) => (window.inputAt = timeStamp), { capture: true })
  return { textOf, whenShown }
}

/** A signed-in browser, and how long it waits for a sight. */
export interface Browsing {
  context: BrowserContext
  /** Without it, each page gets a new tab. */
  tab?: Page
  limitMs: number
}

/** An address on the console's own site that runs no script, and so keeps nothing warm in its server. */
const IDLE_PATH = '/favicon.svg'

/** A new profile on disk. Unlike a private window, it keeps compiled script, as people's browsers do. */
export async function startBrowsing(baseURL: string, limitMs: number): Promise<Browsing> {
  const context = await chromium.launchPersistentContext('', {
    baseURL,
    executablePath: findChromium(),
    handleSIGINT: false,
    viewport: { width: 1440, height: 900 },
  })
  return { context, tab: context.pages()[0], limitMs }
}

/** Loads a page, hands it over once all the sights were seen, with the time of each, and leaves it again. */
export async function visit<T>(
  browsing: Browsing,
  path: string,
  sights: Sight[],
  work: (page: Page, times: number[]) => T | Promise<T>,
): Promise<T> {
  const page = browsing.tab ?? (await browsing.context.newPage())
  try {
    return await work(page, await load(page, browsing.limitMs, path, sights))
  } finally {
    await (browsing.tab ? page.goto(IDLE_PATH, { timeout: browsing.limitMs }) : page.close())
  }
}

export async function load(page: Page, limitMs: number, path: string, sights: Sight[]): Promise<number[]> {
  // tsx wraps every named function in a call to __name, which the page does not have.
  const script = await page.addInitScript(`{
    const __name = (value) => value
    window.stopwatch = (${createStopwatch.toString()})(${limitMs})
    window.sightings = ${JSON.stringify(sights)}.map(window.stopwatch.whenShown)
  }`)
  await page.goto(path, { waitUntil: 'commit', timeout: limitMs })
  return page.evaluate(() => Promise.all(window.sightings)).finally(() => script.dispose())
}

export const timeTo = (browsing: Browsing, path: string, sight: Sight) =>
  visit(browsing, path, [sight], (_page, [time = NaN]) => time)

export const inNewTabs = (browsing: Browsing): Browsing => ({ ...browsing, tab: undefined })

export const textOf = (page: Page, css: string) => page.evaluate((each) => window.stopwatch.textOf(each), css)

/** Looks out for the sight while `act` runs. Gives the time at which it was seen, as `Date.now()` counts. */
export async function seenAfter(page: Page, sight: Sight, act: () => Promise<unknown>): Promise<number> {
  await page.evaluate((signs) => void (window.sightings = [window.stopwatch.whenShown(signs)]), sight)
  await act()
  return page.evaluate(async () => performance.timeOrigin + ((await window.sightings[0]) ?? NaN))
}

/** From the key that `act` ends with. */
export async function responseTime(page: Page, sight: Sight, act: () => Promise<unknown>): Promise<number> {
  const seenAt = await seenAfter(page, sight, act)
  const time = seenAt - (await page.evaluate(() => performance.timeOrigin + (window.inputAt ?? NaN)))
  if (time > 0) return time
  throw new Error('The rows changed before the input that should have changed them.')
}
