import type { Inputs } from '@sextant/resources'

/** Sharing is decided anew for a copy, and its distribution follows its own image. */
const NOT_COPIED = new Set(['public', 'hidden', 'clusterDistro'])

/** The name itself while it is free, or else the first free one of name-copy, name-copy-2… */
export function freeName(name: string, taken: string[]): string {
  const stem = `${name.replace(/-copy(-\d+)?$/, '')}-copy`
  let candidate = name
  for (let attempt = 1; taken.includes(candidate); attempt += 1)
    candidate = attempt === 1 ? stem : `${stem}-${attempt}`
  return candidate
}

/** What a copy starts with, from a resource's inputs or from the values of its form. */
export function copyOf(values: Inputs, taken: string[]): Inputs {
  const kept = Object.entries(values).filter(([name]) => !NOT_COPIED.has(name))
  return { ...Object.fromEntries(kept), name: freeName(String(values.name), taken) }
}
