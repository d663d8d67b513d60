import { findKind, isFinished, type Operation } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'
import { useNavigate, useParams, useRouter } from '@tanstack/react-router'
import { type ReactNode, useEffect, useEffectEvent, useMemo, useState } from 'react'

import { isDrain } from '../admin/is-drain.ts'
import { kindsListedBy } from '../api/consequences.ts'
import { operationQuery, storeOperation } from '../api/queries.ts'
import { useScope } from '../hooks/use-scope.ts'
import { links } from '../links.ts'
import { toast, toastProblem } from '../ui/toast.tsx'
import { type Draft, FollowContext, type Following } from './use-follow.ts'

interface Followed {
  id: string
  draft?: Draft
  reported?: true
}

export function FollowProvider({ children }: { children: ReactNode }) {
  const { scope } = useScope()
  const [followed, setFollowed] = useState<Followed[]>([])
  const following = useMemo<Following>(
    () => ({
      follow: (operation, draft) => {
        storeOperation(scope, operation)
        setFollowed((all) => [...all.filter(({ id }) => id !== operation.id), { id: operation.id, draft }])
      },
      draftOf: (id) => followed.find((each) => each.id === id)?.draft,
    }),
    [scope, followed],
  )
  const settle = ({ id, status }: Operation) =>
    setFollowed((all) =>
      all.flatMap((each) =>
        each.id !== id ? [each] : status === 'succeeded' ? [] : [{ ...each, reported: true }],
      ),
    )
  return (
    <FollowContext value={following}>
      {children}
      {followed.map((each) => !each.reported && <Reporter key={each.id} {...each} onReported={settle} />)}
    </FollowContext>
  )
}

function Reporter({ id, draft, onReported }: Followed & { onReported: (operation: Operation) => void }) {
  const { scope } = useScope()
  const navigate = useNavigate()
  const router = useRouter()
  const page = useParams({ strict: false })
  const { data } = useQuery(operationQuery(scope, id))

  const report = useEffectEvent((operation: Operation) => {
    // The address, not what is rendered: a quick operation ends before its panel is drawn.
    const onScreen = new URLSearchParams(router.history.location.search).get('operation') === id
    onReported(operation)
    if (operation.status === 'succeeded') {
      toast(operation.title, 'Done.')
      if (onScreen && !isDrain(operation)) showResult(operation)
    } else if (operation.error && !onScreen) {
      toastProblem(`Failed: ${operation.title}`, operation.error, {
        label: draft ? 'Back to the form' : 'Show details',
        run: () => void navigate(links.panel(draft ? { ...draft.panel, retry: id } : { operation: id })),
      })
    }
  })

  function showResult({ changes, results }: Operation) {
    // The form that was applied may still be mounted, and would ask whether to discard it.
    const options = { replace: true, ignoreBlocker: true }
    // Drift, activity and programs are worked through in place, and adopting leaves nothing new to look at.
    if (!draft && (!page.kind || changes.every(({ effect }) => effect === 'none')))
      return void navigate({ ...links.panel(), ...options })
    // The first change is what the plan is about, and the others serve it.
    const [kept, ...others] = changes.filter((change) => change.effect !== 'delete')
    if (kept && others.some(({ kind }) => kind === kept.kind))
      return void navigate({ ...links.list(scope, kept.kind), ...options })
    const result = results.findLast(({ key }) => key === kept?.key)
    // What was added to a list on this page shows there.
    const stays = page.id && kindsListedBy(findKind(page.kind ?? '')).includes(kept?.kind ?? '')
    const isHere = result?.kind === page.kind && result?.id === page.id
    void (result && !stays && !isHere
      ? navigate({ ...links.detail(scope, result.kind, result.id), ...options })
      : navigate({ ...links.panel(), ...options }))
  }

  useEffect(() => {
    // After the effect, so that a second run of it in development reports nothing twice.
    const timer = setTimeout(() => data && isFinished(data.status) && report(data))
    return () => clearTimeout(timer)
  }, [data])
  return null
}
