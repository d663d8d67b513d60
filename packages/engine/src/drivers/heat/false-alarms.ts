/**
 * While it previews, Heat gives `get_resource` and `get_attr` no value. So it calls everything that uses them
 * updated or replaced, even in an update that changes nothing.
 */
import type { PartChange } from '@sextant/resources'

import type { Definitions, Use } from './definitions.ts'

interface Sides {
  before: Definitions
  after: Definitions
  /** Heat replaces a resource that is not sound, whatever its definition. */
  isSound: (path: string[]) => boolean
}

/** Drops only what is sure to stay: its definition is the same, and so is everything that it uses. */
export function withoutFalseAlarms(parts: PartChange[], { before, after, isSound }: Sides): PartChange[] {
  const isSame = (path: string[]) => {
    const [old, next] = [before.at(path), after.at(path)]
    return old !== undefined && old.digest === next?.digest
  }
  const doubted = new Map<PartChange, Use[]>()
  for (const part of parts) {
    const { uses = [], isVolatile } = after.at(part.path) ?? {}
    const mayStay =
      (part.change === 'updated' || part.change === 'replaced') && isSound(part.path) && !isVolatile
    if (mayStay && uses.length > 0 && isSame(part.path)) doubted.set(part, uses)
  }

  const moves = ({ path, idOnly }: Use, real: PartChange[], seen = new Set<string>()): boolean => {
    const changes = real.filter((part) => `${part.path.join('/')}/`.startsWith(`${path}/`))
    const used = after.at(path.split('/'))
    // A nested template can pass on any value that it is given, even as its own id.
    if (idOnly && used && !used.isNest) return changes.some(({ change }) => change !== 'updated')
    if (seen.has(path)) return false
    seen.add(path)
    return (
      changes.length > 0 ||
      !isSame(path.split('/')) ||
      (used?.uses ?? []).some((use) => moves(use, real, seen))
    )
  }
  for (let size = -1; size !== doubted.size;) {
    size = doubted.size
    const real = parts.filter((part) => !doubted.has(part))
    for (const [part, uses] of doubted) if (uses.some((use) => moves(use, real))) doubted.delete(part)
  }
  return parts.filter((part) => !doubted.has(part))
}
