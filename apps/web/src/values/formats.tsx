import type { Address, Capacity, FieldMeta, Rule } from '@sextant/resources'
import type { ReactNode } from 'react'

import { CapacityMeter } from '../admin/Capacity.tsx'
import { Badge } from '../ui/Badge.tsx'
import { CopyButton } from '../ui/Copy.tsx'
import { Fold } from '../ui/Fold.tsx'
import { Status } from '../ui/Status.tsx'
import { Time } from '../ui/Time.tsx'
import { RuleLine } from './RuleLine.tsx'
import { type Usage, UsageMeter } from './Usage.tsx'

/** Where a value stands: on one line of a table, on a detail page, or on one side of a difference. */
export type Place = 'cell' | 'page' | 'diff'

const UNFOLDED_LINES = 6

function Code({ text, place }: { text: string; place: Place }) {
  if (place === 'cell') return <span className="code">{text}</span>
  const lines = text.trimEnd().split('\n').length
  const whole = (
    <span className="inline-flex max-w-full items-start gap-1 align-top">
      <span className="code min-w-0 leading-5 whitespace-pre-wrap [text-decoration:inherit]">{text}</span>
      {place === 'page' && <CopyButton text={text} label={text.length > 50 ? 'Copy' : `Copy ${text}`} />}
    </span>
  )
  return place === 'page' && lines > UNFOLDED_LINES ? <Fold title={`${lines} lines`}>{whole}</Fold> : whole
}

function AddressLine({ value, place }: { value: Address; place: Place }) {
  if (place === 'cell') return <Code text={value.address} place={place} />
  return (
    <span className="flex flex-wrap items-center gap-x-2">
      <Code text={value.address} place={place} />
      <span className="text-muted">{value.network}</span>
      {value.type === 'floating' && <Badge tone="busy">Floating</Badge>}
    </span>
  )
}

/** Each takes one value, or one item of a list. */
export const formats: Record<
  NonNullable<FieldMeta['format']>,
  (value: unknown, place: Place, names?: Record<string, string>, unit?: FieldMeta['unit']) => ReactNode
> = {
  time: (value) => <Time value={String(value)} />,
  status: (value) => <Status status={String(value)} />,
  code: (value, place) => <Code text={String(value)} place={place} />,
  source: (value, place) => <Code text={JSON.stringify(value, null, 2)} place={place} />,
  addresses: (value, place) => <AddressLine value={value as Address} place={place} />,
  rule: (value, _place, names) => <RuleLine rule={value as Rule} names={names} />,
  capacity: (value, place, _names, unit) => (
    <CapacityMeter value={value as Capacity} unit={unit} brief={place === 'cell'} />
  ),
  usage: (value) => <UsageMeter {...(value as Usage)} />,
}
