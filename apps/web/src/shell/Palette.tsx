import { Search } from 'lucide-react'
import { useEffect, useRef, useState } from 'react'

import { onDemand, onFirstInput } from '../util/on-demand.ts'

const popup = onDemand(() => import('../palette/PalettePopup.tsx'))

const SHORTCUT = /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘K' : 'Ctrl K'

export function Palette() {
  const [open, setOpen] = useState(false)
  const [typed, setTyped] = useState('')
  const [wanted, setWanted] = useState(false)
  const opener = useRef<HTMLElement>(null)
  const PalettePopup = popup.useModule(wanted || open)?.PalettePopup

  function show(next: boolean) {
    if (next && document.activeElement instanceof HTMLElement) opener.current = document.activeElement
    setTyped('')
    setOpen(next)
  }

  useEffect(() => onFirstInput(() => setWanted(true)), [])
  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      const isChord = event.ctrlKey || event.metaKey
      if (isChord && event.key.toLowerCase() === 'k') show(!open)
      else if (!open || PalettePopup || isChord) return
      // What is typed while the popup is on its way belongs to it, and not to the page below.
      else if (event.key === 'Escape') show(false)
      else if (event.key === 'Backspace') setTyped((text) => text.slice(0, -1))
      else if (event.key.length === 1) setTyped((text) => text + event.key)
      event.preventDefault()
    }
    window.addEventListener('keydown', onKey)
    return () => window.removeEventListener('keydown', onKey)
  })

  return (
    <>
      <button
        type="button"
        aria-haspopup="dialog"
        aria-expanded={open}
        aria-keyshortcuts="Control+K Meta+K"
        onClick={() => show(true)}
        className="flex h-8 shrink-0 items-center gap-2 rounded-md px-2 text-muted hover:bg-hover md:mx-1 md:w-56 md:border"
      >
        <Search />
        <span className="grow text-left max-md:sr-only">Search or jump to</span>
        <kbd aria-hidden className="font-sans text-xs max-md:hidden">
          {SHORTCUT}
        </kbd>
      </button>
      {PalettePopup && (
        <PalettePopup
          open={open}
          opener={opener}
          typed={typed}
          onType={setTyped}
          onDone={() => show(false)}
        />
      )}
    </>
  )
}
