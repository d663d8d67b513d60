import { type Capacity, type Field, formatAmount } from '@sextant/resources'

import { Meter } from '../ui/Meter.tsx'

const NEARLY_FULL = 85

/** How much of a host's vCPUs, memory or disk is given out. */
export function CapacityMeter({
  value,
  unit,
  brief,
}: {
  value: Capacity
  unit: Field['unit']
  brief: boolean
}) {
  const { percent, used, limit, total, reserved, ratio } = value
  const amount = (figure: number) => formatAmount(figure, unit)
  const basis = `${amount(total)} installed, ${amount(reserved)} reserved, allocation ratio ${ratio}`
  return (
    <div title={basis} className={`space-y-1 tabular-nums ${brief ? 'min-w-28 text-xs' : 'max-w-sm'}`}>
      <p>
        {amount(used)} <span className="text-muted">of {amount(limit)}</span>
      </p>
      <Meter
        share={percent / 100}
        tone={percent >= 100 ? 'bad' : percent >= NEARLY_FULL ? 'warning' : 'busy'}
      />
      {!brief && <p className="text-xs text-muted">{basis}</p>}
    </div>
  )
}
