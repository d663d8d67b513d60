import { type ComponentProps, type ReactNode, type Ref, useEffect, useState } from 'react'

interface Props<Module> extends ComponentProps<'button'> {
  of: { useNeeded: (needed: boolean) => Module | undefined }
  /** The real thing, whose trigger takes the ref. */
  real: (module: Module, trigger: Ref<HTMLButtonElement>) => ReactNode
}

/** The real trigger may itself be a stand-in, and so be replaced in its turn. */
const passed = new WeakSet<Event>()

/** A plain button in place of a popup's trigger. Its first use brings the real one, and is passed on to it. */
export function StandIn<Module>({ of, real, ...button }: Props<Module>) {
  const [use, setUse] = useState<Event>()
  const [trigger, setTrigger] = useState<HTMLButtonElement | null>(null)
  const module = of.useNeeded(use !== undefined)

  useEffect(() => {
    if (!trigger || !use || passed.has(use)) return
    passed.add(use)
    // React cannot render for an event while it runs effects.
    queueMicrotask(() => {
      trigger.focus({ preventScroll: true })
      trigger.dispatchEvent(new (use.constructor as typeof Event)(use.type, use))
    })
  }, [trigger, use])

  if (module) return real(module, setTrigger)
  return (
    <button
      type="button"
      aria-expanded={false}
      onClick={(event) => setUse(event.nativeEvent)}
      onKeyDown={(event) => {
        if (button['aria-haspopup'] !== 'menu' || !['ArrowDown', 'ArrowUp'].includes(event.key)) return
        event.preventDefault()
        event.stopPropagation()
        setUse(event.nativeEvent)
      }}
      {...button}
    />
  )
}
