import type { FieldMeta } from './field.ts'

const SIZES = ['bytes', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB']
const figures = new Intl.NumberFormat('en', { maximumFractionDigits: 1 })

/** An amount with its unit; sizes move to the largest unit that they fill. */
export function formatAmount(amount: number, unit?: FieldMeta['unit']): string {
  if (!unit) return figures.format(amount)
  if (unit === '%') return `${figures.format(amount)}%`
  let index = SIZES.indexOf(unit)
  let scaled = amount
  while (index >= 0 && index < SIZES.length - 1 && Math.abs(scaled) >= 1024) {
    scaled /= 1024
    index += 1
  }
  return `${figures.format(scaled)} ${SIZES[index] ?? unit}`
}
