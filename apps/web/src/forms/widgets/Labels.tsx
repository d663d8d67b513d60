import { AUTOSCALER_LABELS, combineLabels, explainLabels } from '@sextant/resources'
import { use, useId } from 'react'
import { useWatch } from 'react-hook-form'

import { LabelList } from '../../clusters/LabelList.tsx'
import { textsOf } from '../../clusters/texts.ts'
import { WELL_KNOWN_LABELS } from '../../clusters/well-known-labels.ts'
import { Notice } from '../../ui/Notice.tsx'
import type { Inherited } from '../../values/use-inherited.ts'
import { FormFacts, type WidgetProps } from '../form-facts.ts'
import type { Pair } from '../values.ts'
import { Cell, Rows } from './Rows.tsx'

const SHORTCUTS = 4

function hintFor(key: string): string | undefined {
  const help = WELL_KNOWN_LABELS.get(key)?.help
  return AUTOSCALER_LABELS.includes(key) ? `${help} A node group’s bounds do the same, and can change.` : help
}

export function Labels(props: WidgetProps<Pair[]>) {
  const { field, value, inherited } = props
  const { initial } = use(FormFacts)
  const listId = useId()
  const unused = [...WELL_KNOWN_LABELS].filter(([key]) => !value.some((pair) => pair.key === key))
  return (
    <div className="space-y-3">
      {initial && field.effect === 'replace' && (
        <Notice tone="warning" title="Labels are fixed">
          <p>
            Changing one means deleting this and creating another, after you confirm it. What it runs and
            stores is lost. Autoscaler limits need no label: edit the node group’s bounds.
          </p>
        </Notice>
      )}
      <Rows
        {...props}
        blank={{ key: '', value: '' }}
        shortcuts={unused
          .slice(0, SHORTCUTS)
          .map(([key, { help }]) => ({ label: key, help, item: { key, value: '' } }))}
      >
        {(pair, change, position) => (
          <div className="grid min-w-0 grow grid-cols-2 gap-x-2">
            <Cell
              label={`${field.label} key ${position}`}
              placeholder="Key"
              list={listId}
              value={pair.key}
              onChange={(key) => change({ ...pair, key })}
            />
            <Cell
              label={`${field.label} value ${position}`}
              placeholder={exampleFor(pair.key)}
              value={pair.value}
              onChange={(text) => change({ ...pair, value: text })}
            />
            <p className="col-span-2 mt-1 text-xs text-muted empty:hidden">{hintFor(pair.key.trim())}</p>
          </div>
        )}
      </Rows>
      <datalist id={listId}>
        {unused.map(([key, { help }]) => (
          <option key={key} value={key}>
            {help}
          </option>
        ))}
      </datalist>
      {inherited && <Result pairs={value} inherited={inherited} />}
    </div>
  )
}

function exampleFor(key: string): string {
  const known = WELL_KNOWN_LABELS.get(key.trim())
  return known ? `Such as ${known.example}` : 'Value'
}

function Result({ pairs, inherited }: { pairs: Pair[]; inherited: Inherited }) {
  const merge: unknown = useWatch({ name: 'mergeLabels' })
  const parent = textsOf(inherited.value)
  const own = pairs.flatMap(({ key, value }) => (key.trim() ? [[key.trim(), value] as const] : []))
  const labels = explainLabels(parent, combineLabels(parent, Object.fromEntries(own), merge === true))
  if (labels.length === 0) return null
  return (
    <div className="rounded-lg border bg-sunken px-3 pt-2.5 pb-1">
      <p className="eyebrow">The result, with the {inherited.from}’s labels</p>
      <LabelList labels={labels} />
    </div>
  )
}
