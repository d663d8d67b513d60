import { useQuery } from '@tanstack/react-query'
import { ChevronRight, Layers2, Network, Unplug } from 'lucide-react'
import { useState } from 'react'

import { trackedQuery } from '../api/queries.ts'
import { useScope } from '../hooks/use-scope.ts'
import { LockIcon } from '../state/marks.tsx'
import { trackingIn } from '../state/use-tracking.ts'
import { Badge } from '../ui/Badge.tsx'
import { ToneIcon, TONES } from '../ui/Status.tsx'
import { cx } from '../util/cx.ts'
import { count, countOf } from '../util/words.ts'
import { type Group, type Server, tally } from './groups.ts'
import { Chip, Name, RowStatus, Some } from './parts.tsx'
import { isOffNetwork, type Lane as LaneData } from './topology.ts'

const TILES = 'grid grid-cols-[repeat(auto-fill,minmax(min(13.5rem,100%),1fr))] gap-2'
const TILE = 'min-w-0 rounded-lg border bg-raised px-2.5 py-1.5'
const MOST_DOTS = 44

export function Lane({ lane, filtered }: { lane: LaneData; filtered: boolean }) {
  const { name, network, subnets, otherRouters, total, groups, singles } = lane
  const title = isOffNetwork(lane) ? 'On no network' : name
  const Icon = isOffNetwork(lane) ? Unplug : Network
  return (
    <fieldset
      aria-label={title || 'Unnamed network'}
      className="min-w-0 rounded-xl border bg-sunken px-2 pb-2 sm:px-3 sm:pb-3"
    >
      <div className="flex min-h-10 flex-wrap items-center gap-x-3 py-1.5 max-sm:px-1">
        {network ? (
          <Name kind="network" row={network} className="font-semibold" />
        ) : (
          <span className="flex min-w-0 items-center gap-1.5 font-semibold wrap-anywhere">
            <Icon className="size-3.5! text-muted" />
            {title}
          </span>
        )}
        {subnets.map((row) => (
          <Name
            key={row.id}
            kind="subnet"
            row={{ ...row, name: String(row.cidr) }}
            className="code text-muted"
          />
        ))}
        {network && network.status !== 'ACTIVE' && <RowStatus row={network} />}
        {network?.shared === true && <Badge>Shared</Badge>}
        {otherRouters.map((row) => (
          <span key={row.id} className="flex min-w-0 items-center gap-1.5 text-xs text-muted">
            <span className="shrink-0">also on</span> <Name kind="router" row={row} />
          </span>
        ))}
        <span className="ml-auto text-xs text-muted tabular-nums">{countOf('instance', total)}</span>
      </div>
      <ul className={cx(TILES, 'empty:hidden')}>
        <Some items={groups} first={24}>
          {(group) => (
            <GroupTile key={group.key} group={group} startsOpen={filtered && group.servers.length <= 6} />
          )}
        </Some>
        {singles.map((server) => (
          <ServerTile key={server.row.id} server={server} />
        ))}
      </ul>
    </fieldset>
  )
}

function ServerTile({ server: { row, addresses, elsewhere, floatingIps, volumes } }: { server: Server }) {
  return (
    <li className={TILE}>
      <Name kind="instance" row={row} className="font-medium" />
      <p className="flex flex-wrap items-center justify-between gap-x-2">
        <RowStatus row={row} />
        <span className="code wrap-anywhere text-muted">{addresses.join(', ')}</span>
      </p>
      {elsewhere.length > 0 && (
        <p className="text-xs leading-5 wrap-anywhere text-muted">Also on {elsewhere.join(', ')}</p>
      )}
      <ul className="my-1 flex flex-wrap gap-1 empty:hidden">
        {floatingIps.map((ip) => (
          <Chip key={ip.id} kind="floatingIp" row={ip} />
        ))}
        <Some items={volumes} first={4}>
          {(volume) => <Chip key={volume.id} kind="volume" row={volume} beside={row} />}
        </Some>
      </ul>
    </li>
  )
}

function GroupTile({ group, startsOpen }: { group: Group; startsOpen: boolean }) {
  const { label, cluster, servers } = group
  const [chosen, setOpen] = useState<boolean>()
  const open = chosen ?? startsOpen
  const statuses = tally(servers)
  const { data: tracked } = useQuery(trackedQuery(useScope().scope))
  const locked = servers.filter(({ row }) => trackingIn(tracked, 'instance', row.id).isProtected).length
  const held = (['floatingIp', 'volume'] as const).flatMap((kind) => {
    const amount = new Set(servers.flatMap((server) => server[`${kind}s`])).size
    return amount > 0 ? countOf(kind, amount) : []
  })
  return (
    <li
      className={cx(
        TILE,
        'relative border-edge',
        open
          ? 'col-span-full'
          : 'shadow-[0_3px_0_-1px_var(--color-raised),0_3px_0_0_var(--color-edge)] hover:border-accent',
      )}
    >
      <div className="flex items-center gap-2">
        {cluster ? (
          <Name kind="cluster" row={cluster} className="relative z-1 font-medium" />
        ) : (
          <span className="flex min-w-0 items-center gap-1.5 leading-6 font-medium" title={label}>
            <Layers2 className="size-3.5! text-muted" />
            <span className="truncate">{label}</span>
          </span>
        )}
        <button
          type="button"
          aria-expanded={open}
          aria-label={`${count(servers.length, 'instance')} of ${label}`}
          className={cx(
            'ml-auto flex h-6 shrink-0 items-center gap-0.5 rounded-sm pl-2 font-semibold tabular-nums',
            !open && 'after:absolute after:inset-0',
          )}
          onClick={() => setOpen(!open)}
        >
          {servers.length.toLocaleString('en')}
          <ChevronRight className={cx('size-3.5! text-muted transition-transform', open && 'rotate-90')} />
        </button>
      </div>
      {!open && (
        <div aria-hidden className="my-1 flex flex-wrap gap-0.5">
          {statuses.flatMap(({ label: status, tone, servers: some }) =>
            // A large group is drawn to scale, and its one failure still gets a dot.
            some
              .slice(0, Math.ceil(some.length * Math.min(1, MOST_DOTS / servers.length)))
              .map(({ row }) => (
                <span key={status + row.id} className={cx('size-1.5 rounded-xs', TONES[tone].fill)} />
              )),
          )}
        </div>
      )}
      <p className="flex flex-wrap gap-x-2.5 text-xs leading-5 text-muted tabular-nums">
        {cluster && <RowStatus row={cluster} />}
        {statuses.map(({ label: status, tone, servers: some }) => (
          <span
            key={some[0]?.row.id}
            className={cx('flex items-center gap-1', tone === 'bad' && 'font-medium text-bad')}
          >
            <ToneIcon tone={tone} className="size-3!" />
            {some.length.toLocaleString('en')} {status.toLowerCase()}
          </span>
        ))}
        {locked > 0 && (
          <span>
            <LockIcon /> {locked}
          </span>
        )}
        {held.map((words) => (
          <span key={words}>{words}</span>
        ))}
      </p>
      {open && (
        <ul className={cx(TILES, 'mt-1.5 mb-1')}>
          <Some items={servers} first={48}>
            {(server) => <ServerTile key={server.row.id} server={server} />}
          </Some>
        </ul>
      )}
    </li>
  )
}
