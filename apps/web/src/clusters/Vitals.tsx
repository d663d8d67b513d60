import { type ClusterOverview, describeStatus, formatAmount, type Resource } from '@sextant/resources'
import type { UseQueryResult } from '@tanstack/react-query'
import type { ReactNode } from 'react'

import { CopyButton } from '../ui/Copy.tsx'
import { Fold } from '../ui/Fold.tsx'
import { WordSkeleton } from '../ui/Skeleton.tsx'
import { Status, ToneIcon } from '../ui/Status.tsx'
import { count } from '../util/words.ts'
import { RefName } from '../values/RefName.tsx'
import { textsOf } from './texts.ts'

export interface ClusterProps {
  cluster: Resource
  overview: UseQueryResult<ClusterOverview>
}

const textOf = (value: unknown) => (typeof value === 'string' ? value : '')

export function capacityOf({ vcpus, ram }: NonNullable<ClusterOverview['capacity']>): string {
  return `${count(vcpus, 'vCPU')} · ${formatAmount(ram, 'MiB')}`
}

function Tile({ label, note, children }: { label: string; note?: ReactNode; children: ReactNode }) {
  return (
    <div className="min-w-0 bg-page px-4 py-3 max-sm:nth-[n+3]:col-span-2">
      <dt className="eyebrow">{label}</dt>
      <dd className="mt-1 text-base font-semibold wrap-anywhere tabular-nums">{children}</dd>
      {note && <dd className="mt-0.5 wrap-anywhere text-muted">{note}</dd>}
    </div>
  )
}

const none = (words: string) => <span className="font-normal text-muted">{words}</span>

/** What someone who opens a cluster wants to know first. */
export function Vitals({ cluster: { inputs, outputs }, overview }: ClusterProps) {
  const health = textOf(outputs.healthStatus)
  const address = textOf(outputs.apiAddress)
  const capacity = overview.data?.capacity
  const checks = Object.entries(textsOf(outputs.healthStatusReason))
  return (
    <section aria-label="At a glance" className="overflow-hidden rounded-lg border">
      <dl className="grid grid-cols-2 gap-px bg-line lg:grid-cols-[1fr_1.2fr_1fr_1.5fr]">
        <Tile label="Health" note={checks.length === 1 && checks.flat().join(': ')}>
          {health ? <Status status={health} /> : none('Not checked yet')}
        </Tile>
        <Tile
          label="Version"
          note={
            <>
              Template <RefName kind="clusterTemplate" value={textOf(inputs.clusterTemplateId)} />
            </>
          }
        >
          {textOf(outputs.coeVersion) || none('Not known yet')}
        </Tile>
        <Tile
          label="Capacity"
          note={overview.isPending ? <WordSkeleton /> : capacity && capacityOf(capacity)}
        >
          {count(Number(outputs.totalNodeCount ?? 0), 'worker')}
        </Tile>
        <Tile label="API address">
          {address ? (
            <span className="flex items-start gap-1 pt-0.5">
              <span className="min-w-0 font-mono text-sm font-normal">{address}</span>
              <CopyButton text={address} label="Copy the API address" />
            </span>
          ) : (
            none('None yet')
          )}
        </Tile>
      </dl>
      {checks.length > 1 && <Checks checks={checks} ill={describeStatus(health).tone === 'bad'} />}
    </section>
  )
}

/** Drivers word their checks freely, so only these count as passed. */
const passes = (result: string) => /^(ok|true|ready)$/i.test(result)

function Checks({ checks, ill }: { checks: [string, string][]; ill: boolean }) {
  const passed = checks.filter(([, result]) => passes(result)).length
  const title = (
    <span className="text-muted">
      {passed > 0 ? `${passed} of ${count(checks.length, 'health check')} passed` : 'Health checks'}
    </span>
  )
  return (
    <div className="border-t">
      <Fold title={title} reveal={ill} className="px-4 py-2 hover:bg-sunken">
        <ul aria-label="Health checks" className="grid gap-x-8 gap-y-1.5 px-4 pt-1 pb-3 md:grid-cols-2">
          {checks
            .toSorted(([, a], [, b]) => Number(passes(a)) - Number(passes(b)))
            .map(([name, result]) => (
              <li key={name} className="flex gap-2 wrap-anywhere">
                <ToneIcon
                  tone={passes(result) ? 'good' : ill ? 'bad' : 'idle'}
                  className="mt-0.75 size-3.5"
                />
                <span>
                  {name}: <span className="text-muted">{result}</span>
                </span>
              </li>
            ))}
        </ul>
      </Fold>
    </div>
  )
}
