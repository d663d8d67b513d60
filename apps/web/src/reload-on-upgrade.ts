/**
 * An upgrade takes away the chunks that an open tab has yet to load. This script's own file then is gone too,
 * which tells it from a server that is down, where a reload would only lose the page.
 */
addEventListener('vite:preloadError', () => {
  fetch(import.meta.url, { method: 'HEAD', cache: 'no-store' }).then(
    ({ status }) => status === 404 && location.reload(),
    () => undefined,
  )
})
