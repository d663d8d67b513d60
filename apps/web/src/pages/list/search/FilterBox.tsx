import type { Kind } from '@sextant/resources'
import { type KeyboardEvent, lazy, Suspense, useId, useState } from 'react'

import { SearchInput } from '../SearchBox.tsx'

const Suggestions = lazy(async () => ({ default: (await import('./Suggestions.tsx')).Suggestions }))

interface Props {
  kind: Kind
  value: string
  onChange: (value: string) => void
  onDone: () => void
}

/** A list's search box, which suggests fields and their values. */
export function FilterBox({ kind, value, onChange, onDone }: Props) {
  const id = useId()
  const [popup, setPopup] = useState<{ eager: boolean; active?: number }>()
  const active = popup?.active

  function change(text: string) {
    setPopup({ eager: false })
    onChange(text)
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) return
    const options = document.getElementById(id)?.querySelectorAll('div') ?? []
    const chosen = active === undefined ? undefined : options[active]
    if (event.key === 'ArrowDown' || event.key === 'ArrowUp') {
      const next = event.key === 'ArrowDown' ? (active ?? -1) + 1 : (active ?? 0) - 1 + options.length
      setPopup({ eager: true, active: options.length > 0 ? next % options.length : undefined })
    } else if (event.key === 'Enter' && chosen) chosen.click()
    else if (event.key === 'Enter' || (event.key === 'Escape' && options.length > 0)) {
      setPopup(undefined)
      onDone()
    } else return
    event.preventDefault()
  }

  return (
    <div className="relative min-w-0 flex-1 sm:max-w-96">
      <SearchInput
        label={`Search ${kind.plural}`}
        value={value}
        autoComplete="off"
        aria-autocomplete="list"
        aria-activedescendant={active === undefined ? undefined : `${id}-${active}`}
        aria-controls={active === undefined ? undefined : id}
        onChange={({ target }) => change(target.value)}
        onKeyDown={onKeyDown}
        onClick={() => setPopup({ eager: true })}
        onBlur={() => {
          setPopup(undefined)
          onDone()
        }}
      />
      <Suspense>
        {popup && <Suggestions id={id} kind={kind} q={value} {...popup} onChoose={change} />}
      </Suspense>
    </div>
  )
}
