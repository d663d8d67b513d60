import type { Kind } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'

import { apiQuery, operationQuery, resourceQuery } from '../api/queries.ts'
import { ResourceForm } from '../forms/ResourceForm.tsx'
import { useScope, whyMissing } from '../hooks/use-scope.ts'
import { LaunchForm } from '../launch/LaunchForm.tsx'
import { useFollow } from '../operations/use-follow.ts'
import { Notice, QueryProblem } from '../ui/Notice.tsx'
import { Skeleton } from '../ui/Skeleton.tsx'
import { createLabel } from '../util/words.ts'
import { PanelFrame } from './PanelFrame.tsx'

interface Props {
  kind: Kind
  id?: string
  like?: string
  presets?: string
  retry?: string
}

/** Gathers what a form starts from. Without an id, it makes a new resource. */
export function FormPanel({ kind, id, like, presets, retry = '' }: Props) {
  const { scope, info } = useScope()
  const missing = whyMissing(info, kind)
  const draft = useFollow().draftOf(retry)
  const failed = useQuery({ ...operationQuery(scope, retry), enabled: draft !== undefined })
  const source = id ?? like
  const resource = useQuery({
    ...resourceQuery(scope, kind.name, source ?? ''),
    enabled: source !== undefined && !missing,
    staleTime: 0,
  })
  const support = useQuery({
    ...apiQuery('getSupport', { ...scope, kind: kind.name }),
    enabled: !missing,
    staleTime: Infinity,
  })

  // An edit must start from what the cloud holds now, not from the cache.
  const ready = source === undefined || (resource.isFetchedAfterMount && resource.data)
  if (ready && !missing && !failed.isLoading) {
    const props = {
      kind,
      presets: Object.fromEntries(new URLSearchParams(presets)),
      unsupported: support.data?.unsupported ?? {},
      typed: draft?.values,
      failed: failed.data,
    }
    if (id !== undefined) return <ResourceForm {...props} resource={resource.data} />
    return kind.wizard ? <LaunchForm {...props} like={resource.data} /> : <ResourceForm {...props} />
  }
  return (
    <PanelFrame title={id === undefined ? createLabel(kind) : `Edit ${kind.label}`}>
      {missing ? (
        <Notice tone="warning">{missing}</Notice>
      ) : resource.isError ? (
        <QueryProblem query={resource} />
      ) : (
        <Skeleton rows={6} />
      )}
    </PanelFrame>
  )
}
