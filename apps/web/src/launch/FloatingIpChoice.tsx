import { kinds } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'
import { useController } from 'react-hook-form'

import { glanceQuery } from '../api/queries.ts'
import { Fields } from '../forms/Fields.tsx'
import { useScope, whyMissing } from '../hooks/use-scope.ts'
import { Labelled } from '../ui/Labelled.tsx'
import { Segments } from '../ui/Segments.tsx'
import type { Extras, LaunchValues } from './values.ts'

const kind = kinds.floatingIp
const POOL = kind.inputFields
  .filter((field) => field.required)
  .map((field) => ({ ...field, prompt: true as const }))

export function FloatingIpChoice() {
  const { scope, info } = useScope()
  const { field: mode, fieldState } = useController<LaunchValues, 'launch.ip'>({ name: 'launch.ip' })
  const { field: chosen } = useController<LaunchValues, 'launch.freeIp'>({ name: 'launch.freeIp' })
  const missing = whyMissing(info, kind)
  const all = useQuery({ ...glanceQuery(scope, kind.name, { limit: 1000 }), enabled: !missing })
  if (missing) return null

  const free = all.data?.items.filter((row) => !row.fixedIp && !row.instanceId) ?? []
  const options: { value: Extras['ip']; label: string }[] = [
    { value: 'none', label: 'None' },
    { value: 'new', label: 'Allocate new' },
  ]
  if (free.length > 0 || mode.value === 'free') options.push({ value: 'free', label: 'Use a free one' })
  return (
    <div className="space-y-3">
      <Labelled
        label="Floating IP"
        help="An address to reach it from outside. A security group must also let the traffic in."
        error={fieldState.error?.message}
      >
        {(control) => (
          <div className="space-y-2">
            <Segments
              label="Floating IP"
              options={options}
              value={mode.value}
              onChange={(value) => {
                if (value === 'free') chosen.onChange(free[0]?.name ?? '')
                mode.onChange(value)
              }}
            />
            {mode.value === 'free' && (
              <select {...control} className="control" value={chosen.value} onChange={chosen.onChange}>
                {!free.some((row) => row.name === chosen.value) && <option>{chosen.value}</option>}
                {free.map((row) => (
                  <option key={row.id} value={row.name}>
                    {row.name} · {String(row.pool)}
                  </option>
                ))}
              </select>
            )}
          </div>
        )}
      </Labelled>
      {mode.value === 'new' && <Fields fields={POOL} under="launch" />}
    </div>
  )
}
