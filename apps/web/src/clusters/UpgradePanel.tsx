import { compareVersions, type Inputs, kinds, type Resource, type Row } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'
import { Link } from '@tanstack/react-router'
import { useController } from 'react-hook-form'

import { listQuery, resourceQuery } from '../api/queries.ts'
import type { Reading } from '../forms/parts.ts'
import { PlanForm } from '../forms/PlanForm.tsx'
import { useScope } from '../hooks/use-scope.ts'
import { links } from '../links.ts'
import { useRetry } from '../operations/use-retry.ts'
import { Loaded } from '../pages/dashboard/Loaded.tsx'
import { PanelFrame } from '../panel/PanelFrame.tsx'
import { Badge } from '../ui/Badge.tsx'
import { Labelled } from '../ui/Labelled.tsx'
import { QueryProblem } from '../ui/Notice.tsx'
import { Skeleton } from '../ui/Skeleton.tsx'
import { nameOf } from '../util/words.ts'
import { RefName } from '../values/RefName.tsx'

const { cluster: kind, clusterTemplate } = kinds

const versionOf = (value: unknown) => (typeof value === 'string' ? value : '')

function readUpgrade(id: string, { template }: Inputs): Reading {
  const inputs = template ? { clusterTemplateId: template } : {}
  return {
    parts: [{ change: { action: 'update', kind: kind.name, id, inputs }, controlAt: () => 'template' }],
    errors: template ? [] : [{ path: 'template', message: 'Choose the template to upgrade to.' }],
  }
}

export function UpgradePanel({ clusterId, retry }: { clusterId: string; retry?: string }) {
  const query = useQuery(resourceQuery(useScope().scope, kind.name, clusterId))
  const { typed, failed, loading } = useRetry(retry)
  if (!query.data || loading) {
    return (
      <PanelFrame title="Upgrade">{query.isError ? <QueryProblem query={query} /> : <Skeleton />}</PanelFrame>
    )
  }
  return (
    <PlanForm
      kind={kind}
      title={`Upgrade ${nameOf(kind.name, query.data)}`}
      panel={{ upgrade: clusterId }}
      start={{ template: '' }}
      typed={typed}
      failure={failed?.error ?? undefined}
      read={(values) => readUpgrade(clusterId, values)}
    >
      <Templates cluster={query.data} />
    </PlanForm>
  )
}

function Templates({ cluster }: { cluster: Resource }) {
  const query = useQuery(listQuery(useScope().scope, clusterTemplate.name, { limit: 1000 }))
  const { field, fieldState } = useController({ name: 'template' })
  const current = String(cluster.inputs.clusterTemplateId)
  const from = versionOf(cluster.outputs.coeVersion)
  const others = (rows: Row[]) =>
    rows
      .filter(({ id }) => id !== current)
      .toSorted((a, b) => compareVersions(versionOf(b.version), versionOf(a.version)))
  return (
    <>
      <p>
        It runs {from && <b className="font-medium">{from} </b>}from the template{' '}
        <RefName kind={clusterTemplate.name} value={current} plain />. An upgrade replaces its nodes in turn.
      </p>
      <Labelled label="New template" error={fieldState.error?.message}>
        {(control) => (
          <fieldset {...control} className="min-w-0 divide-y overflow-hidden rounded-lg border">
            <Loaded query={query} rows={2}>
              {({ items }) =>
                others(items).length === 0 ? (
                  <p className="px-3 py-2.5 text-muted">There is no other template yet.</p>
                ) : (
                  others(items).map((row) => (
                    <label
                      key={row.id}
                      className="flex items-center gap-2.5 px-3 py-2.5 hover:bg-sunken has-checked:bg-accent-tint"
                    >
                      <input
                        type="radio"
                        name={field.name}
                        className="size-4 shrink-0"
                        checked={field.value === row.id}
                        onChange={() => field.onChange(row.id)}
                      />
                      <span className="min-w-0 grow font-medium wrap-anywhere">
                        {nameOf(clusterTemplate.name, row)}
                      </span>{' '}
                      <Step from={from} to={versionOf(row.version)} />
                    </label>
                  ))
                )
              }
            </Loaded>
          </fieldset>
        )}
      </Labelled>
      <p className="text-muted">
        For another version,{' '}
        <Link {...links.panel({ create: clusterTemplate.name, like: current })} className="link">
          copy the present template
        </Link>{' '}
        and change its image and <span className="code">kube_tag</span>.
      </p>
    </>
  )
}

function Step({ from, to }: { from: string; to: string }) {
  if (!to) return <span className="text-muted">Version not stated</span>
  const order = from ? compareVersions(to, from) : 1
  if (order === 0) return <span className="text-muted">Stays on {to}</span>
  return (
    <span className="flex flex-wrap items-center justify-end gap-x-2 tabular-nums">
      {order < 0 && <Badge tone="warning">Older</Badge>}{' '}
      <span>
        {from && <span className="text-muted">{from} → </span>}
        {to}
      </span>
    </span>
  )
}
