import { type ComponentType, createElement, type ReactNode, useEffect, useSyncExternalStore } from 'react'

/**
 * A module that is fetched when something first needs it. Unlike `lazy` it never suspends, since React holds
 * back what has suspended for 300 ms, however soon it arrives.
 */
export function onDemand<Module>(importer: () => Promise<Module>) {
  const listeners = new Set<() => void>()
  let outcome: { module?: Module; error?: unknown } = {}

  async function load(): Promise<Module | undefined> {
    if (outcome.module) return outcome.module
    outcome = await importer().then(
      (module) => ({ module }),
      (error: unknown) => ({ error }),
    )
    for (const listener of listeners) listener()
    return outcome.module
  }

  function subscribe(listener: () => void) {
    listeners.add(listener)
    return () => listeners.delete(listener)
  }

  function useOutcome(wanted: boolean) {
    useEffect(() => {
      if (wanted) void load()
    }, [wanted])
    return useSyncExternalStore(subscribe, () => (wanted ? outcome : NOTHING))
  }

  /** The module, once it is wanted and there. For what is loaded ahead, and so must not break the page. */
  const useModule = (wanted: boolean) => useOutcome(wanted).module

  /** The same for what the user waits for: its failure goes to the error page. */
  function useNeeded(needed = true): Module | undefined {
    const { module, error } = useOutcome(needed)
    if (error) throw error
    return module
  }

  /** One of its components, with `fallback` in its place until it is there. */
  function part<Props extends object>(pick: (module: Module) => ComponentType<Props>, fallback?: ReactNode) {
    return function Part(props: Props) {
      const module = useNeeded()
      return module ? createElement(pick(module), props) : fallback
    }
  }

  return { load, useModule, useNeeded, part }
}

const NOTHING = { module: undefined, error: undefined }

const INPUTS = ['pointermove', 'pointerdown', 'keydown']

/** Runs at the first sign of a user: after the first load, and yet ahead of the first click. */
export function onFirstInput(run: () => unknown): void {
  const seen = new AbortController()
  const listener = () => {
    seen.abort()
    run()
  }
  for (const type of INPUTS) addEventListener(type, listener, { capture: true, signal: seen.signal })
}
