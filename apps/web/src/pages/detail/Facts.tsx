import { describeStatus, type Field, type FieldMeta, type Rule } from '@sextant/resources'
import type { ReactNode } from 'react'

import { LabelsCard } from '../../clusters/LabelsCard.tsx'
import { Card } from '../../ui/Card.tsx'
import { Notice } from '../../ui/Notice.tsx'
import { InheritedMark } from '../../values/InheritedMark.tsx'
import { type Usage, UsageGrid } from '../../values/Usage.tsx'
import { Value } from '../../values/Value.tsx'
import { Extras, type Subject } from './extras/Extras.tsx'
import { propertiesOf, type Property } from './properties.ts'
import { PropertyRow } from './PropertyRow.tsx'
import { Rules } from './Rules.tsx'

/** Outputs in these formats need the width of the page. */
const WIDE: Partial<Record<NonNullable<FieldMeta['format']>, (field: Field, items: unknown) => ReactNode>> = {
  rule: ({ name }, items) => <Rules key={name} rules={items as Rule[]} />,
  usage: ({ name, label }, items) => (
    <Card key={name} title={label}>
      <UsageGrid items={items as Usage[]} />
    </Card>
  ),
}

const wideOf = ({ format }: Field) => format && WIDE[format]

export function Properties({ properties, ...subject }: Subject & { properties: Property[] }) {
  return properties.map(({ field, value }) => (
    <PropertyRow key={field.name} label={field.label}>
      <Value field={field} value={value} place="page" />
      {field.inherits && <InheritedMark {...subject} field={field} />}
    </PropertyRow>
  ))
}

export function Labels(subject: Subject) {
  const field = subject.kind.inputFields.find(({ widget, inherits }) => widget === 'labels' && inherits)
  return field && <LabelsCard {...subject} field={field} />
}

/** Why it has its status, and what could not be read. */
export function Notices({ kind, resource }: Subject) {
  const failed = describeStatus(resource.status ?? '').tone === 'bad'
  const labels = (names: string[]) =>
    [
      ...new Set(
        [...kind.inputFields, ...kind.outputFields]
          .filter((field) => names.includes(field.name))
          .map((field) => field.label),
      ),
    ].join(', ')
  return (
    <>
      {resource.statusReason && (
        <Notice tone={failed ? 'bad' : 'idle'} title={failed && 'The cloud reports a failure'}>
          <p>{resource.statusReason}</p>
        </Notice>
      )}
      {resource.gaps.map(({ fields, reason }) => (
        <Notice key={fields.join()} tone="warning" title={`Could not be read just now: ${labels(fields)}`}>
          <p>{reason}</p>
        </Notice>
      ))}
    </>
  )
}

export function Facts(subject: Subject) {
  const { kind, resource } = subject
  const { inputs, outputs } = propertiesOf(kind, resource)
  const narrow = outputs.filter(({ field }) => !wideOf(field))
  return (
    <>
      <Notices {...subject} />
      {kind.outputFields.map((field) => wideOf(field)?.(field, resource.outputs[field.name] ?? []))}
      <div className="grid auto-cols-fr gap-4 empty:hidden xl:grid-flow-col">
        {narrow.length > 0 && (
          <Card title="Overview">
            <dl className="px-4 py-2">
              <Extras slot="overview" kind={kind} resource={resource} />
              <Properties {...subject} properties={narrow} />
            </dl>
          </Card>
        )}
        {inputs.length > 0 && (
          <Card title="Configuration">
            <dl className="px-4 py-2">
              <Properties {...subject} properties={inputs} />
            </dl>
          </Card>
        )}
      </div>
      <Labels {...subject} />
    </>
  )
}
