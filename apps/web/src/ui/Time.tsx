import { useSyncExternalStore } from 'react'

const TICK_MS = 15_000
const UNITS = [
  ['year', 365 * 86_400_000],
  ['month', 30 * 86_400_000],
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const

const relative = new Intl.RelativeTimeFormat('en')
const exact = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'long' })

function subscribe(onTick: () => void) {
  const timer = setInterval(onTick, TICK_MS)
  return () => clearInterval(timer)
}

function fromNow(time: number): string {
  const distance = time - Date.now()
  const unit = UNITS.find(([, length]) => Math.abs(distance) >= length)
  return unit ? relative.format(Math.round(distance / unit[1]), unit[0]) : 'just now'
}

export function Time({ value }: { value: string }) {
  const time = Date.parse(value)
  const words = useSyncExternalStore(subscribe, () => fromNow(time))
  if (Number.isNaN(time)) return value
  return (
    <time dateTime={value} title={exact.format(time)} className="whitespace-nowrap">
      {words}
    </time>
  )
}
