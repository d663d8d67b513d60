import { type ClusterNode, describeStatus, kinds } from '@sextant/resources'
import { Link, useNavigate } from '@tanstack/react-router'
import { Plus, Server } from 'lucide-react'
import { useState } from 'react'

import { ResourceActions } from '../actions/ResourceActions.tsx'
import { useScope, whyReadOnly } from '../hooks/use-scope.ts'
import { links } from '../links.ts'
import { Loaded } from '../pages/dashboard/Loaded.tsx'
import { LockMark } from '../state/marks.tsx'
import { Button } from '../ui/Button.tsx'
import { Card } from '../ui/Card.tsx'
import { Status } from '../ui/Status.tsx'
import { count } from '../util/words.ts'
import { InheritedMark } from '../values/InheritedMark.tsx'
import { RefName } from '../values/RefName.tsx'
import { whyUnsettled } from './commands.ts'
import { boundsOf, type Group } from './scale.ts'
import { capacityOf, type ClusterProps } from './Vitals.tsx'

const kind = kinds.nodeGroup
const NODES_AT_FIRST = 12
const CHIP = 'code flex h-6 items-center gap-1.5 rounded px-1.5'

export function NodeGroups({ cluster, overview }: ClusterProps) {
  const { info } = useScope()
  const navigate = useNavigate()
  const add = (
    <Button
      variant="quiet"
      size="small"
      className="-mr-2"
      disabled={whyReadOnly(info, kind) ?? whyUnsettled(cluster.status)}
      onClick={() => void navigate(links.createWith(kind.name, { clusterId: cluster.id }))}
    >
      <Plus className="size-3.5" />
      Add node group
    </Button>
  )
  return (
    <Card title="Node groups" aside={add}>
      <Loaded query={overview} rows={3}>
        {({ groups }) =>
          groups.length === 0 ? (
            <p className="px-4 py-2.5 text-muted">Magnum reports none.</p>
          ) : (
            <ul className="divide-y">
              {groups.map((group) => (
                <GroupLine key={group.id} group={group} cluster={cluster} />
              ))}
            </ul>
          )
        }
      </Loaded>
    </Card>
  )
}

function GroupLine({ group, cluster }: { group: Group } & Pick<ClusterProps, 'cluster'>) {
  const { scope, info } = useScope()
  const navigate = useNavigate()
  const { id, name, role, status, statusReason, nodeCount, flavorId, capacity } = group
  const flavorInput = role === 'master' ? 'masterFlavor' : 'flavor'
  const ownedFlavor = group.isDefault && kinds.cluster.inputFields.find((each) => each.name === flavorInput)
  const failed = describeStatus(status ?? '').tone === 'bad'
  return (
    <li aria-label={name} className="space-y-2 py-3 pr-2 pl-4">
      <div className="grid grid-cols-2 items-start gap-x-4 gap-y-2 md:grid-cols-[1.2fr_1fr_1fr_1.5fr_auto]">
        <div className="min-w-0">
          <Link
            {...links.detail(scope, kind.name, id)}
            className="font-medium wrap-anywhere hover:text-accent"
          >
            {name}
          </Link>
          <LockMark kind={kind.name} id={id} className="ml-1.5" />
          <p className="text-xs text-muted">{role === 'master' ? 'Control plane' : `Role: ${role}`}</p>
        </div>
        <div className="flex items-center justify-end gap-1 md:order-last">
          <Button
            size="small"
            aria-label={`Scale ${name}`}
            disabled={whyReadOnly(info, kind) ?? whyUnsettled(cluster.status) ?? whyUnsettled(status)}
            onClick={() => void navigate(links.panel({ scale: cluster.id, id }))}
          >
            Scale
          </Button>
          <ResourceActions kind={kind} row={{ ...group, clusterId: cluster.id }} />
        </div>
        <div className="max-md:col-span-2">{status && <Status status={status} />}</div>
        <div className="tabular-nums">
          <p>{count(nodeCount, 'node')}</p>
          <p className="text-xs text-muted">{boundsOf(group)}</p>
        </div>
        <div className="min-w-0 wrap-anywhere">
          {flavorId && <RefName kind="flavor" value={flavorId} />}
          {ownedFlavor && <InheritedMark kind={kinds.cluster} resource={cluster} field={ownedFlavor} />}
          {capacity && <p className="text-xs text-muted">{capacityOf(capacity)} in all</p>}
        </div>
      </div>
      {failed && statusReason && !cluster.statusReason?.includes(statusReason) && (
        <p className="wrap-anywhere text-bad">{statusReason}</p>
      )}
      <Nodes group={group} />
    </li>
  )
}

function Nodes({ group }: { group: Group }) {
  const [all, setAll] = useState(false)
  const nodes = group.nodes.filter(({ address, instanceId }) => address ?? instanceId)
  const shown = all ? nodes : nodes.slice(0, NODES_AT_FIRST)
  if (nodes.length === 0) return null
  return (
    <ul aria-label={`Nodes of ${group.name}`} className="flex flex-wrap gap-1.5">
      {shown.map((node, index) => (
        <li key={index}>
          <Node {...node} />
        </li>
      ))}
      {shown.length < nodes.length && (
        <li>
          <button type="button" className="h-6 px-1.5 text-xs text-accent" onClick={() => setAll(true)}>
            Show all {nodes.length}
          </button>
        </li>
      )}
    </ul>
  )
}

function Node({ address, instanceId }: ClusterNode) {
  const { scope } = useScope()
  if (!instanceId) return <span className={`${CHIP} bg-hover`}>{address}</span>
  return (
    <Link
      {...links.detail(scope, 'instance', instanceId)}
      title="Open its instance"
      className={`${CHIP} border border-edge hover:border-accent hover:text-accent`}
    >
      <Server className="size-3! text-muted" />
      {address ?? <RefName kind="instance" value={instanceId} plain />}
      {address && <LockMark kind="instance" id={instanceId} />}
    </Link>
  )
}
