import { formatAmount, type UsageAmounts, type UsageHistory } from '@sextant/resources'
import type { PointerEvent } from 'react'

export interface Series {
  name: keyof UsageAmounts
  label: string
  unit?: 'MiB' | 'GiB'
  /** The unit of its total. */
  hours: string
}

interface Props {
  series: Series
  history: UsageHistory
  /** The step under the pointer or the keys, which all charts share. */
  pointed?: number
  onPoint: (index?: number) => void
}

const moments = new Intl.DateTimeFormat('en', {
  month: 'short',
  day: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
  hourCycle: 'h23',
})

export function UsageChart({ series: { name, label, unit, hours }, history, pointed, onPoint }: Props) {
  const values = history.points.map((point) => point[name])
  const last = values.length - 1
  const index = pointed ?? last
  const peak = Math.max(...values)
  const steps = values
    .map((value, at) => `${at ? 'V' : 'M0 '}${100 - (value / (peak || 1)) * 78}H${at + 1}`)
    .join('')
  const amount = formatAmount(values[index] ?? 0, unit)
  const average = formatAmount(values.reduce((sum, value) => sum + value, 0) / values.length, unit)
  const when = moments.format(new Date(history.points[index]?.at ?? history.end))
  const total = formatAmount(Math.round(history.hours[name] / (unit === 'MiB' ? 1024 : 1)))

  function point({ clientX, currentTarget }: PointerEvent) {
    const { left, width } = currentTarget.getBoundingClientRect()
    onPoint(Math.max(0, Math.min(last, Math.floor(((clientX - left) / width) * values.length))))
  }

  return (
    <div className="flex h-full flex-col gap-1 text-muted tabular-nums">
      <p className="flex items-baseline gap-1.5 whitespace-nowrap">
        <span className="text-base font-semibold tracking-tight text-ink">
          {pointed === undefined ? average : amount}
        </span>{' '}
        <span className="text-xs">{pointed === undefined ? 'on average' : `from ${when}`}</span>
      </p>
      <div className="relative grow rounded-xs border-b border-edge outline-offset-2 outline-accent has-focus-visible:outline-2">
        <svg
          aria-hidden
          viewBox={`0 0 ${values.length} 100`}
          preserveAspectRatio="none"
          className="absolute size-full"
        >
          <path d={`${steps}V100H0Z`} className="fill-accent-tint" />
          {pointed !== undefined && <rect x={pointed} width={1} height={100} className="fill-accent/40" />}
          <path
            d={steps}
            vectorEffect="non-scaling-stroke"
            strokeWidth={1.5}
            className="fill-none stroke-accent"
          />
        </svg>
        <span className="absolute top-0 right-0 text-xs">Peak {formatAmount(Math.ceil(peak), unit)}</span>
        {/* A slider lets the keys and a screen reader walk through every value. */}
        <input
          type="range"
          aria-label={`${label} over time`}
          aria-valuetext={`${amount} from ${when}`}
          max={last}
          value={index}
          onChange={({ target }) => onPoint(target.valueAsNumber)}
          onPointerMove={point}
          onPointerLeave={() => onPoint(undefined)}
          onBlur={() => onPoint(undefined)}
          className="absolute inset-0 size-full cursor-crosshair opacity-0"
        />
      </div>
      <p aria-hidden className="flex justify-between text-xs">
        <span>{moments.format(new Date(history.start))}</span>
        <span>{moments.format(new Date(history.end))}</span>
      </p>
      <p>
        <span className="font-medium text-ink">{total}</span> {hours}
      </p>
    </div>
  )
}
