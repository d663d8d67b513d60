import { type Capacity, type Field, formatAmount } from '@sextant/resources'

import { UsageLine } from '../values/Usage.tsx'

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
  const { used, limit, total, reserved, ratio } = value
  const amount = (figure: number) => formatAmount(figure, unit)
  const basis = `${amount(total)} installed, ${amount(reserved)} reserved, allocation ratio ${ratio}`
  return (
    <div title={basis} className={`relative space-y-1 ${brief ? 'min-w-28 text-xs' : 'max-w-sm'}`}>
      <UsageLine used={used} limit={limit} unit={unit} />
      {!brief && <p className="text-xs text-muted tabular-nums">{basis}</p>}
    </div>
  )
}
