import { ArrowDown, ArrowUp } from 'lucide-react'

import { cx } from '../util/cx.ts'

export interface Sorting {
  /** A field name, after a minus for descending order. */
  sort?: string
  /** Without it, the heading is only a label. */
  onSort?: (sort: string) => void
  /** Told which order a click would ask for, as the pointer or the focus arrives. */
  onIntent?: (sort: string) => void
}

interface Props extends Sorting {
  name: string
  label: string
  className?: string
}

export function SortHeader({ name, label, sort, onSort, onIntent, className }: Props) {
  if (!onSort) {
    return (
      <th scope="col" className={cx('eyebrow h-8 px-3 text-left', className)}>
        {label}
      </th>
    )
  }
  const order = sort === name ? 'ascending' : sort === `-${name}` ? 'descending' : undefined
  const next = order === 'ascending' ? `-${name}` : name
  const Arrow = order === 'descending' ? ArrowDown : ArrowUp
  return (
    <th scope="col" aria-sort={order} className={cx('px-3 text-left', className)}>
      <button
        type="button"
        onPointerEnter={() => onIntent?.(next)}
        onFocus={() => onIntent?.(next)}
        onClick={() => onSort(next)}
        className={cx(
          'eyebrow group inline-flex h-8 items-center gap-1 whitespace-nowrap hover:text-ink',
          order && 'text-ink',
        )}
      >
        {label}
        <Arrow className={cx('size-3', !order && 'opacity-0 group-hover:opacity-50')} />
      </button>
    </th>
  )
}
