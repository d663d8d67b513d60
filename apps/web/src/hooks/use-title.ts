import { useEffect } from 'react'

export const ANNOUNCER_ID = 'route-announcer'

/** Names the tab, and tells screen readers of a new page, since no document loads. */
export function useTitle(title: string | undefined) {
  useEffect(() => {
    if (title === undefined) return
    document.title = `${title} · Sextant`
    document.getElementById(ANNOUNCER_ID)?.replaceChildren(`Page: ${title}`)
  }, [title])
}
