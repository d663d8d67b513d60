import { describeStatus, isFinished, type Resource } from '@sextant/resources'
import { focusManager, useQuery } from '@tanstack/react-query'
import { useEffect } from 'react'

import { LIVE_READS, recentOperationsQuery, refresh } from '../../api/queries.ts'
import { useScope } from '../../hooks/use-scope.ts'

const PULSE_MS = 3000

/**
 * Reads a stack again while it changes, and once more when it stops. The event stream tells only of the
 * list's rows, which stay the same while their resources change, and leave out nested stacks.
 */
export function usePulse({ id, status }: Resource): void {
  const { scope } = useScope()
  const operations = useQuery(recentOperationsQuery(scope)).data?.items ?? []
  const isChanging =
    describeStatus(status ?? '').tone === 'busy' ||
    operations.some((each) => !isFinished(each.status) && each.changes.some((change) => change.id === id))

  useEffect(() => {
    if (!isChanging) return undefined
    const read = () => refresh(LIVE_READS, { ...scope, kind: 'stack', id })
    const timer = setInterval(() => focusManager.isFocused() && read(), PULSE_MS)
    return () => {
      clearInterval(timer)
      read()
    }
  }, [isChanging, scope, id])
}
