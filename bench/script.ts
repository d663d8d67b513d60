import { gzipSync } from 'node:zlib'

import { type Browsing, inNewTabs, type Sight, visit } from './stopwatch.ts'

/** The script that a page asks for before it shows the sight, with inline script, in kB at gzip's default level. */
export function scriptSize(browsing: Browsing, path: string, sight: Sight): Promise<number> {
  return visit(inNewTabs(browsing), path, [sight], async (page, [seenAt = NaN]) => {
    // A file has no entry until it has arrived.
    await page.waitForLoadState()
    const { urls, inline } = await page.evaluate(
      (until) => ({
        urls: performance
          .getEntriesByType('resource')
          .filter(({ name, startTime }) => startTime <= until && /\.m?js$/.test(new URL(name).pathname))
          .map(({ name }) => name),
        inline: [...document.scripts]
          .filter(({ type }) => /^(|module|text\/javascript)$/.test(type))
          .map(({ text }) => text)
          .join(''),
      }),
      seenAt,
    )
    let bytes = inline ? gzipSync(inline).length : 0
    for (const url of new Set(urls))
      bytes += gzipSync(await (await page.request.get(url, { failOnStatusCode: true })).body()).length
    return bytes / 1000
  })
}
