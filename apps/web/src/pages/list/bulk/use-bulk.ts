import type { Kind, Row } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'
import { useNavigate, useSearch } from '@tanstack/react-router'
import { useState } from 'react'

import { whyForeign, whyOwned } from '../../../actions/limits.ts'
import { type NamedAction, whyNot } from '../../../actions/offers.ts'
import { call, problemOf } from '../../../api/client.ts'
import { operationQuery, storeOperation, trackedQuery } from '../../../api/queries.ts'
import { useScope } from '../../../hooks/use-scope.ts'
import { links, SCOPE_PATH } from '../../../links.ts'
import { leftOut } from '../../../plan/left-out.ts'
import { setProtection, trackingIn } from '../../../state/use-tracking.ts'
import { nameOf } from '../../../util/words.ts'
import type { Entry, Job } from './outcome.ts'

const AT_A_TIME = 4

async function fewAtATime<T>(items: T[], work: (item: T) => Promise<void>) {
  const queue = items.values()
  const worker = async () => {
    for (const item of queue) await work(item)
  }
  await Promise.all(Array.from({ length: AT_A_TIME }, worker))
}

/** Does one thing to many rows, and keeps the account of it. `onStarted` is told once something is under way. */
export function useBulk(kind: Kind, onStarted: () => void) {
  const { scope } = useScope()
  const navigate = useNavigate()
  const [job, setJob] = useState<Job>()
  const [reviewing, setReviewing] = useState<Entry[]>()
  const { data: tracked } = useQuery(trackedQuery(scope))
  const trackingOf = ({ id }: Row) => trackingIn(tracked, kind.name, id)
  const whyNotOurs = (row: Row) => whyForeign(kind, row, scope.projectId) ?? whyOwned(kind, row)

  async function forEach(label: string, entries: Entry[], work: (row: Row) => Promise<Partial<Entry>>) {
    setJob({ label, entries })
    onStarted()
    await fewAtATime(entries, async (entry) => {
      if (entry.skipped) return
      const news = await work(entry.row).catch((error: unknown) => ({ failed: problemOf(error).detail }))
      setJob(
        (now) =>
          now && {
            ...now,
            entries: now.entries.map((each) => (each === entry ? { ...each, ...news } : each)),
          },
      )
    })
  }

  function run(action: NamedAction, rows: Row[]) {
    const entries = rows.map((row): Entry => ({ row, skipped: whyNot(action, row) }))
    return forEach(action.label, entries, async ({ id }) => {
      const operation = await call('runAction', { ...scope, kind: kind.name, id, action: action.name })
      storeOperation(scope, operation)
      return { operationId: operation.id }
    })
  }

  function protect(on: boolean, rows: Row[]) {
    const entries = rows.map((row): Entry => ({ row, skipped: on ? whyNotOurs(row) : undefined }))
    return forEach(on ? 'Protect' : 'Remove protection from', entries, async ({ id }) => {
      await setProtection(scope, kind.name, id, on)
      return { done: true }
    })
  }

  /** One protected row would have the whole plan refused. */
  async function remove(rows: Row[]) {
    const entries = rows.map((row): Entry => ({
      row,
      skipped: trackingOf(row).isProtected ? 'It is protected' : whyNotOurs(row),
    }))
    const ids = entries.filter(({ skipped }) => !skipped).map(({ row }) => row.id)
    if (ids.length === 0) return setJob({ label: 'Delete', entries })
    setReviewing(entries)
    const left = entries.map(({ row, skipped }) => ({
      name: nameOf(kind.name, row),
      why: skipped && `${skipped}.`,
    }))
    await navigate({ ...links.selection('delete', kind.name, ids), state: { leftOut: leftOut(left) } })
  }

  // The panel applies the plan, and then shows its operation under an address.
  const shown = useSearch({ from: SCOPE_PATH, select: (search) => search.operation })
  const { data: operation } = useQuery({
    ...operationQuery(scope, shown ?? ''),
    enabled: Boolean(shown && reviewing),
  })
  const isDeleted = ({ row }: Entry) =>
    operation?.changes.some(({ action, id }) => action === 'delete' && id === row.id)
  if (operation && reviewing?.every((entry) => entry.skipped ?? isDeleted(entry))) {
    setJob({ label: 'Delete', entries: reviewing.map((entry) => ({ ...entry, operationId: operation.id })) })
    setReviewing(undefined)
  }

  return { job, run, protect, remove, trackingOf, whyNotOurs, dismiss: () => setJob(undefined) }
}
