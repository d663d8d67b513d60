import { Dialog } from '@base-ui/react/dialog'
import { Search } from 'lucide-react'
import { lazy, Suspense, useEffect, useState } from 'react'

/** It loads just after the page, and so is there before the first key. */
const PalettePopup = lazy(async () => ({
  default: (await import('../palette/PalettePopup.tsx')).PalettePopup,
}))

const SHORTCUT = /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘K' : 'Ctrl K'

export function Palette() {
  const [open, setOpen] = useState(false)

  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== 'k') return
      event.preventDefault()
      setOpen((was) => !was)
    }
    window.addEventListener('keydown', onKey)
    return () => window.removeEventListener('keydown', onKey)
  }, [])

  return (
    <Dialog.Root open={open} onOpenChange={setOpen}>
      <Dialog.Trigger
        aria-keyshortcuts="Control+K Meta+K"
        className="flex h-8 shrink-0 items-center gap-2 rounded-md px-2 text-muted hover:bg-hover md:mx-1 md:w-56 md:border"
      >
        <Search />
        <span className="grow text-left max-md:sr-only">Search or jump to</span>
        <kbd aria-hidden className="font-sans text-xs max-md:hidden">
          {SHORTCUT}
        </kbd>
      </Dialog.Trigger>
      <Suspense>
        <PalettePopup onDone={() => setOpen(false)} />
      </Suspense>
    </Dialog.Root>
  )
}
