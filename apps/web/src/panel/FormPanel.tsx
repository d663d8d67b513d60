import type { Kind } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'
import { lazy } from 'react'

import { apiQuery, glanceQuery, presentResourceQuery } from '../api/queries.ts'
import { copyOf } from '../forms/copies.ts'
import { ResourceForm } from '../forms/ResourceForm.tsx'
import { useScope, whyMissing } from '../hooks/use-scope.ts'
import { LaunchForm } from '../launch/LaunchForm.tsx'
import { useRetry } from '../operations/use-retry.ts'
import { Notice, QueryProblem } from '../ui/Notice.tsx'
import { Skeleton } from '../ui/Skeleton.tsx'
import { createLabel } from '../util/words.ts'
import { PanelFrame } from './PanelFrame.tsx'

const StackForm = lazy(async () => ({ default: (await import('../stacks/form/StackForm.tsx')).StackForm }))

const UploadForm = lazy(async () => ({ default: (await import('../images/UploadForm.tsx')).UploadForm }))

interface Props {
  kind: Kind
  id?: string
  like?: string
  presets?: string
  retry?: string
}

/** Gathers what a form starts from. Without an id, it makes a new resource. */
export function FormPanel({ kind, id, like, presets, retry }: Props) {
  const { scope, info } = useScope()
  const missing = whyMissing(info, kind)
  const { typed, failed, loading } = useRetry(retry)
  const source = id ?? like
  const resource = useQuery({
    ...presentResourceQuery(scope, kind.name, source ?? ''),
    enabled: source !== undefined && !missing,
  })
  const support = useQuery({
    ...apiQuery('getSupport', { ...scope, kind: kind.name }),
    enabled: !missing,
    staleTime: Infinity,
  })
  const canCopy = kind.copyable === true && source !== undefined
  const others = useQuery({
    ...glanceQuery(scope, kind.name, { limit: 1000 }),
    enabled: canCopy && !missing,
    staleTime: 0,
  })

  const ready = source === undefined || (resource.isFetchedAfterMount && resource.data)
  if (ready && !missing && !loading && (!canCopy || others.isFetchedAfterMount)) {
    const taken = [resource.data, ...(others.data?.items ?? [])].flatMap((each) => each?.name ?? [])
    const props = {
      kind,
      presets: Object.fromEntries(new URLSearchParams(presets)),
      unsupported: support.data?.unsupported ?? {},
      typed,
      failed,
    }
    if (kind.wizard === 'stack')
      return <StackForm {...props} resource={id === undefined ? undefined : resource.data} />
    if (id !== undefined) return <ResourceForm {...props} resource={resource.data} taken={taken} />
    if (kind.wizard === 'upload') return <UploadForm {...props} />
    if (kind.copyable && resource.data)
      return <ResourceForm {...props} presets={copyOf(resource.data.inputs, taken)} />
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
