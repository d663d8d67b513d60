import type { TrackedList } from '@sextant/resources'
import { useMutation, useQuery } from '@tanstack/react-query'
import { createContext, use } from 'react'

import { call, problemOf } from '../api/client.ts'
import { driftQuery, refresh, type Scope, trackedQuery } from '../api/queries.ts'
import { useScope } from '../hooks/use-scope.ts'
import { toast, toastProblem } from '../ui/toast.tsx'

/** Every row and reference on a page looks itself up, among thousands. */
const indexes = new WeakMap<TrackedList, Map<string, boolean>>()

/** Neither is known until the list has come. */
export function trackingIn(
  list: TrackedList | undefined,
  kind: string,
  id: string,
): { tracked?: boolean; isProtected?: boolean } {
  if (!list) return {}
  const index =
    indexes.get(list) ?? new Map(list.items.map((each) => [`${each.kind}:${each.id}`, each.protected]))
  indexes.set(list, index)
  const found = index.get(`${kind}:${id}`)
  return { tracked: found !== undefined, isProtected: found === true }
}

/** One query for the whole page, since one for each of them would slow every list. */
export const TrackedContext = createContext<TrackedList | undefined>(undefined)

export const useTracking = (kind: string, id: string) => trackingIn(use(TrackedContext), kind, id)

/** The ids of those that have changed. The cloud is asked only if something of this kind is tracked. */
export function useDrifted(kind: string) {
  const { scope } = useScope()
  const { data: enabled = false } = useQuery({
    ...trackedQuery(scope),
    select: ({ items }) => items.some((each) => each.kind === kind),
  })
  const query = useQuery({ ...driftQuery(scope, { kind }), enabled })
  return enabled ? query.data?.items.flatMap(({ id, state }) => (state === 'changed' ? id : [])) : undefined
}

export async function setProtection(scope: Scope, kind: string, id: string, on: boolean) {
  await call('setProtection', { ...scope, kind, id }, { body: { protected: on } })
  refresh(['listTracked', 'listOperations'], scope)
}

export function useProtection(kind: string, { id, name }: { id: string; name: string }) {
  const { scope } = useScope()
  return useMutation({
    mutationFn: (on: boolean) => setProtection(scope, kind, id, on),
    onSuccess: (_, on) => toast(`${name} is ${on ? 'protected' : 'no longer protected'}`),
    onError: (error) => toastProblem(`Could not change the protection of ${name}`, problemOf(error)),
  })
}
