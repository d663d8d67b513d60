import { formatAmount, type Kind, type ResourceList } from '@sextant/resources'

import { count } from '../../util/words.ts'

/** How many rows match and, while the cloud is still sending them, how far it is. */
export function Tally({ kind, list }: { kind: Kind; list?: ResourceList }) {
  const { loaded = 0, expected = 0 } = list?.progress ?? {}
  return (
    <output className="min-h-5 text-muted tabular-nums max-sm:order-last max-sm:w-full sm:flex-1 sm:px-2 sm:text-right">
      {list && count(list.total, kind.label, kind.plural)}
      {list?.complete === false && (
        <>
          {' so far'}
          {/* Not read out again with each page that comes. */}
          <span aria-live="off" className="block text-xs leading-3">
            Search and sort cover {formatAmount(loaded)}
            {expected > loaded ? ` of about ${formatAmount(expected)}` : ' loaded'}
          </span>
        </>
      )}
    </output>
  )
}
