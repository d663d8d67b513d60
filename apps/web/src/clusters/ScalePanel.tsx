import { kinds } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'
import { Link } from '@tanstack/react-router'
import { Minus, Plus } from 'lucide-react'
import { useController, useFormContext, useWatch } from 'react-hook-form'

import { clusterOverviewQuery } from '../api/queries.ts'
import { PlanForm } from '../forms/PlanForm.tsx'
import { useScope } from '../hooks/use-scope.ts'
import { links } from '../links.ts'
import { useRetry } from '../operations/use-retry.ts'
import { PanelFrame } from '../panel/PanelFrame.tsx'
import { Button } from '../ui/Button.tsx'
import { Labelled } from '../ui/Labelled.tsx'
import { Notice, QueryProblem } from '../ui/Notice.tsx'
import { Skeleton } from '../ui/Skeleton.tsx'
import { count } from '../util/words.ts'
import { RefName, useReferenced } from '../values/RefName.tsx'
import { boundsOf, countOf, type Group, readScale } from './scale.ts'

interface Props {
  clusterId: string
  /** Without it, the user chooses, starting from the default workers. */
  groupId?: string
  retry?: string
}

export function ScalePanel({ clusterId, groupId, retry }: Props) {
  const query = useQuery({ ...clusterOverviewQuery(useScope().scope, clusterId), staleTime: 0 })
  const { typed, failed, loading } = useRetry(retry)
  const cluster = useReferenced(kinds.cluster.name, clusterId).row
  const all = query.isFetchedAfterMount && !loading ? query.data?.groups : undefined
  const groups = all?.filter(({ id }) => id === (groupId ?? id)) ?? []
  const first = groups.find(({ role }) => role !== 'master') ?? groups[0]
  if (!first) {
    return (
      <PanelFrame title="Scale">
        {query.isError && <QueryProblem query={query} />}
        {all ? <Notice tone="warning">There is no such node group.</Notice> : !query.isError && <Skeleton />}
      </PanelFrame>
    )
  }
  const groupOf = (id: unknown) => groups.find((each) => each.id === id) ?? first
  return (
    <PlanForm
      kind={kinds.cluster}
      title={`Scale ${groupId ? `${first.name} of ` : ''}${cluster?.name || 'the cluster'}`}
      panel={{ scale: clusterId, id: groupId }}
      start={{ group: first.id, count: String(first.nodeCount), remove: [] }}
      typed={typed}
      failure={failed?.error ?? undefined}
      read={(values) => readScale(clusterId, groupOf(values.group), values)}
    >
      <Controls groups={groups} groupOf={groupOf} />
    </PlanForm>
  )
}

function Controls({ groups, groupOf }: { groups: Group[]; groupOf: (id: unknown) => Group }) {
  const { reset } = useFormContext()
  const group = groupOf(useWatch({ name: 'group' }))
  const leaving = group.nodeCount - (countOf(useWatch({ name: 'count' })) ?? group.nodeCount)
  const choose = ({ id, nodeCount }: Group) => reset({ group: id, count: String(nodeCount), remove: [] })
  return (
    <>
      {groups.length > 1 && (
        <Labelled label="Node group">
          {(control) => (
            <select
              {...control}
              className="control"
              value={group.id}
              onChange={({ target }) => choose(groupOf(target.value))}
            >
              {groups.map(({ id, name, nodeCount }) => (
                <option key={id} value={id}>
                  {name} ({count(nodeCount, 'node')})
                </option>
              ))}
            </select>
          )}
        </Labelled>
      )}
      <Count group={group} />
      {leaving > 0 && <Leavers group={group} leaving={leaving} />}
    </>
  )
}

function Count({ group }: { group: Group }) {
  const { field, fieldState } = useController({ name: 'count' })
  const size = countOf(field.value) ?? group.nodeCount
  // The control plane stays odd.
  const step = group.role === 'master' ? 2 : 1
  const stepper = (label: string, to: number, Icon: typeof Plus) => (
    <Button
      size="icon"
      aria-label={label}
      disabled={
        to < group.minNodeCount || to > (group.maxNodeCount ?? to) ? 'That is out of bounds.' : undefined
      }
      onClick={() => field.onChange(String(to))}
    >
      <Icon />
    </Button>
  )
  return (
    <Labelled label="Nodes" error={fieldState.error?.message}>
      {(control) => (
        <div className="flex flex-wrap items-center gap-2">
          {stepper('Fewer nodes', size - step, Minus)}
          <input
            {...control}
            inputMode="numeric"
            autoComplete="off"
            className="control w-20 text-center tabular-nums"
            value={field.value}
            onChange={field.onChange}
          />
          {stepper('More nodes', size + step, Plus)}
          <p className="text-muted sm:ml-2">
            Now {group.nodeCount}. {boundsOf(group)}.{' '}
            <Link {...links.panel({ edit: kinds.nodeGroup.name, id: group.id })} className="link">
              Change bounds
            </Link>
          </p>
        </div>
      )}
    </Labelled>
  )
}

function Leavers({ group, leaving }: { group: Group; leaving: number }) {
  const { field, fieldState } = useController<{ remove: string[] }, 'remove'>({ name: 'remove' })
  const known = group.nodes.flatMap(({ instanceId: id, address }) => (id ? { id, address } : []))
  if (known.length === 0) {
    return (
      <Notice tone="idle">
        Magnum picks the {count(leaving, 'node')} to remove. These nodes are not instances of this project, so
        you cannot choose among them.
      </Notice>
    )
  }
  return (
    <Labelled
      label="Nodes to remove"
      help={`Choose up to ${leaving}. Magnum picks the rest, and some of its drivers pick all.`}
      error={fieldState.error?.message}
    >
      {(control) => (
        <fieldset {...control} className="min-w-0 divide-y overflow-hidden rounded-lg border">
          {known.map(({ id, address }) => (
            <label
              key={id}
              className="flex items-center gap-2.5 px-3 py-2 hover:bg-sunken has-checked:bg-bad-tint"
            >
              <input
                type="checkbox"
                className="size-4 shrink-0"
                checked={field.value.includes(id)}
                onChange={({ target }) =>
                  field.onChange(
                    target.checked ? [...field.value, id] : field.value.filter((each) => each !== id),
                  )
                }
              />
              <span className="min-w-0 grow wrap-anywhere">
                <RefName kind="instance" value={id} plain />
              </span>{' '}
              <span className="code text-muted">{address}</span>
            </label>
          ))}
        </fieldset>
      )}
    </Labelled>
  )
}
