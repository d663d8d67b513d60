import { useLocation } from '@tanstack/react-router'
import { type RefObject, useCallback, useEffect, useLayoutEffect, useRef, useState } from 'react'

import type { View } from './page-query.ts'
import { between, type Rows, shiftOf } from './windows.ts'

/** Every row is this high, so where one stands is a product, and nothing is measured or kept for each. */
export const ROW_REM = 2.5

/** The room that the top bar, the title and the search box take, in rows. */
const ROWS_ABOVE = 6

const rowPixels = () => ROW_REM * Number.parseFloat(getComputedStyle(document.documentElement).fontSize)

/** How far a list was scrolled, in rows, for each view at each entry of the browser's history. */
const scrolled = new Map<string, number>()

/** Which rows the scrolling `box` has on screen. Another view starts at the top, and Back returns to the place. */
export function useViewport(box: RefObject<HTMLElement | null>, kind: string, view: View) {
  const entry = useLocation({ select: ({ state }) => `${kind} ${state.__TSR_key}` })
  const place = JSON.stringify([entry, view.q, view.sort])
  const [start, setStart] = useState(() => ({ view, top: scrolled.get(place) ?? 0 }))
  const [top, setTop] = useState(start.top)
  const [count, setCount] = useState(() =>
    Math.max(1, Math.ceil(window.innerHeight / rowPixels()) - ROWS_ABOVE),
  )
  if (view !== start.view) {
    setStart({ view, top: scrolled.get(place) ?? 0 })
    setTop(scrolled.get(place) ?? 0)
  }

  const measure = useCallback(() => {
    if (!box.current) return
    const height = rowPixels()
    setTop(Math.max(0, Math.round(box.current.scrollTop / height)))
    // The heading takes the room of one.
    setCount(Math.max(1, Math.round(box.current.clientHeight / height) - 1))
  }, [box])

  useLayoutEffect(() => {
    box.current?.scrollTo({ top: start.top * rowPixels() })
  }, [box, start])

  useEffect(() => {
    const observer = new ResizeObserver(measure)
    if (box.current) observer.observe(box.current)
    return () => observer.disconnect()
  }, [box, measure])

  useEffect(() => void scrolled.set(place, top), [place, top])

  return { top, count, measure }
}

/** Keeps the same rows on screen when others come or go above them. At the very top, new ones are let in. */
export function useAnchor(
  box: RefObject<HTMLElement | null>,
  view: View,
  rows: Rows,
  { top, count, measure }: ReturnType<typeof useViewport>,
) {
  const last = useRef({ view, rows })
  useLayoutEffect(() => {
    const before = last.current
    last.current = { view, rows }
    if (!box.current || before.rows === rows || before.view !== view || top === 0) return
    const shift = shiftOf(before.rows, rows, between(top, Math.min(top + count, before.rows.total)))
    if (shift === 0) return
    // At the end of a list that has shrunk, the browser has moved up already.
    const height = rowPixels()
    const { scrollTop, scrollHeight, clientHeight } = box.current
    const clamped = shift < 0 && scrollTop + clientHeight >= scrollHeight - 1
    box.current.scrollTo({ top: (clamped ? top * height : scrollTop) + shift * height })
    measure()
  })
}
