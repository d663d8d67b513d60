import { Cloud, CloudOff } from 'lucide-react'
import { Fragment } from 'react'

import { cx } from '../util/cx.ts'
import { nameOf } from '../util/words.ts'
import { Lane } from './Lane.tsx'
import { Chip, Name, RowStatus, Some } from './parts.tsx'
import type { Lane as LaneData, Zone as ZoneData } from './topology.ts'

import './map.css'

interface Props {
  zone: ZoneData
  filtered: boolean
  /** Whether the routers could be read. Without them, nobody knows what has a way out. */
  routesKnown: boolean
}

/** An outside network and all that hangs from it, or what hangs from none. */
export function Zone({ zone: { outside, branches, floatingIps }, filtered, routesKnown }: Props) {
  const title = outside ? 'Outside' : routesKnown ? 'No router to the outside' : 'Networks'
  const Icon = outside ? Cloud : CloudOff
  const lanesOf = (lanes: LaneData[]) => (
    <Some items={lanes} first={30}>
      {(lane) => (
        <li key={lane.key}>
          <Lane lane={lane} filtered={filtered} />
        </li>
      )}
    </Some>
  )
  return (
    <section aria-label={outside ? `Outside: ${nameOf('network', outside)}` : title}>
      <div
        className={cx(
          'flex min-h-10 flex-wrap items-center gap-x-3 gap-y-1 rounded-xl border px-3 py-1.5',
          outside ? 'border-accent/40' : 'w-fit border-dashed border-edge',
        )}
      >
        <h2 className={cx('flex items-center gap-2 font-semibold', outside ? 'text-accent' : 'text-muted')}>
          <Icon />
          {title}
        </h2>
        {outside && <Name kind="network" row={outside} className="mr-auto font-medium" />}
        {floatingIps.length > 0 && (
          <ul aria-label="Floating IPs without an instance" className="flex flex-wrap items-center gap-1">
            <Some items={floatingIps} first={6}>
              {(ip) => (
                <Chip key={ip.id} kind="floatingIp" row={ip}>
                  <span className="text-muted">{ip.fixedIp ? 'in use' : 'free'}</span>
                </Chip>
              )}
            </Some>
          </ul>
        )}
      </div>
      <ul className={cx('wired ml-2.5 md:ml-5', outside && 'wired-outside')}>
        {branches.map(({ router, lanes }) =>
          router ? (
            <li key={router.id} className="grid grid-cols-1 items-start md:grid-cols-[9rem_minmax(0,1fr)]">
              <div className="rounded-xl border border-edge bg-raised px-3 py-1.5 max-md:flex max-md:w-fit max-md:max-w-full max-md:items-center max-md:gap-3">
                <Name kind="router" row={router} className="font-semibold" />
                <RowStatus row={router} />
              </div>
              <ul className="wired wired-beside ml-2.5 md:ml-5">{lanesOf(lanes)}</ul>
            </li>
          ) : (
            <Fragment key="direct">{lanesOf(lanes)}</Fragment>
          ),
        )}
      </ul>
    </section>
  )
}
