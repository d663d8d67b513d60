import { ArrowLeft, Search } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef } from 'react'

import { buttonClass } from '../ui/Button.tsx'
import type { Entry } from './entry.ts'
import { Options } from './Options.tsx'
import { useHighlight } from './use-highlight.ts'

interface Props {
  typed: string
  onType: (text: string) => void
  placeholder: string
  entries: Entry[]
  /** The answer for this text has yet to come. */
  isWaiting?: boolean
  onBack?: () => void
  onDone: () => void
  /** What the entries leave out. */
  children?: ReactNode
}

function Hint({ keys, children }: { keys: string; children: string }) {
  return (
    <span aria-hidden className="shrink-0 max-sm:hidden">
      <kbd className="rounded-sm border px-1 font-sans">{keys}</kbd> {children}
    </span>
  )
}

export function Chooser({
  typed,
  onType,
  placeholder,
  isWaiting,
  onBack,
  onDone,
  children,
  ...props
}: Props) {
  const listId = useId()
  const input = useRef<HTMLInputElement>(null)
  const { entries, active, index, moveTo } = useHighlight(typed.trim(), props.entries)
  /** Set by an Enter that came before the answer, with the entry that it was meant for. */
  const early = useRef<{ key?: string }>(undefined)

  function choose(entry: Entry) {
    if (entry.disabled) return
    if (!entry.stays) onDone()
    entry.run()
  }

  useEffect(() => input.current?.focus(), [])
  useEffect(() => {
    if (!early.current || (active ? active.stale : isWaiting)) return
    const { key } = early.current
    early.current = undefined
    // Hits only open a page or a list of actions. Anything but the one that was meant waits for another Enter.
    if (active?.hit && (active.hit.exact || active.key === key)) choose(active)
  })

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>) {
    if (event.nativeEvent.isComposing) return
    early.current = undefined
    const { key, repeat, currentTarget } = event
    const step = key === 'ArrowDown' ? 1 : key === 'ArrowUp' ? -1 : 0
    const isAtEnd = currentTarget.selectionStart === typed.length
    if (step && active) moveTo((index + step + entries.length) % entries.length, true)
    else if (key === 'Enter' && !repeat) {
      if (active && !active.stale) choose(active)
      else early.current = { key: active?.key }
    } else if (key === 'ArrowRight' && isAtEnd && !repeat && active?.showActions) active.showActions()
    else if (onBack && !repeat && (key === 'ArrowLeft' || key === 'Backspace') && !typed) onBack()
    else return
    event.preventDefault()
  }

  return (
    <>
      <div className="flex items-center gap-2.5 border-b px-3.5">
        {onBack ? (
          <button
            type="button"
            aria-label="Back"
            className={`${buttonClass('quiet', 'icon')} -mx-2`}
            onClick={onBack}
          >
            <ArrowLeft />
          </button>
        ) : (
          <Search className="text-muted" />
        )}
        <input
          ref={input}
          role="combobox"
          aria-label={onBack ? placeholder : 'Search or jump to'}
          aria-expanded={entries.length > 0}
          aria-controls={listId}
          aria-autocomplete="list"
          aria-activedescendant={active && `${listId}-${index}`}
          autoComplete="off"
          autoCapitalize="off"
          spellCheck={false}
          maxLength={500}
          placeholder={placeholder}
          value={typed}
          onChange={(event) => {
            early.current = undefined
            onType(event.target.value)
          }}
          onKeyDown={onKeyDown}
          className="h-12 w-full text-base outline-none placeholder:text-muted"
        />
      </div>
      <Options
        id={listId}
        entries={entries}
        active={active}
        onPoint={(entry) => moveTo(entries.indexOf(entry), false)}
        onChoose={choose}
      />
      <output className="block px-4 py-8 text-center wrap-anywhere text-muted empty:p-0">
        {entries.length === 0 && (isWaiting ? 'Searching…' : `Nothing matches “${typed.trim()}”.`)}
      </output>
      <div className="flex min-h-8 items-center gap-4 border-t bg-sunken px-3.5 py-1 text-xs text-muted max-sm:has-[output:empty]:sr-only">
        <output className="min-w-0 grow">{children}</output>
        {onBack && !typed && <Hint keys="←">Back</Hint>}
        {active?.showActions && <Hint keys="→">Actions</Hint>}
        <Hint keys="↵">Choose</Hint>
      </div>
    </>
  )
}
