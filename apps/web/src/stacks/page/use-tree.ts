import type { StackResource } from '@sextant/resources'
import { useMemo, useState } from 'react'

import { type Branch, type IsOpen, treeOf } from './tree.ts'

/** A larger stack starts folded, but for the way to what failed. */
const UNFOLDED_UP_TO = 40

export interface Tree {
  roots: Branch[]
  isOpen: IsOpen
  toggle: (branch: Branch) => void
}

/** The list and the graph share what is folded. */
export function useTree(resources: StackResource[] | undefined): Tree {
  const [chosen, setChosen] = useState<Record<string, boolean>>({})
  return useMemo(() => {
    const isSmall = (resources?.length ?? 0) <= UNFOLDED_UP_TO
    const isOpen: IsOpen = ({ key, size, holdsFailure }) =>
      size > 0 && (chosen[key] ?? (isSmall || holdsFailure))
    return {
      roots: treeOf(resources ?? []),
      isOpen,
      toggle: (branch) => setChosen({ ...chosen, [branch.key]: !isOpen(branch) }),
    }
  }, [resources, chosen])
}
