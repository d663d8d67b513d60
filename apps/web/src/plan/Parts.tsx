import type { PartChange } from '@sextant/resources'
import { Pencil, Plus, Replace, Trash2 } from 'lucide-react'

import { Fold } from '../ui/Fold.tsx'
import { TONES } from '../ui/Status.tsx'
import { cx } from '../util/cx.ts'
import { ResourcePath } from '../values/ResourcePath.tsx'

const UNFOLDED_UP_TO = 12

const GROUPS = [
  { change: 'deleted', Icon: Trash2, tone: 'bad' },
  { change: 'replaced', Icon: Replace, tone: 'bad' },
  { change: 'updated', Icon: Pencil, tone: 'busy' },
  { change: 'added', Icon: Plus, tone: 'good' },
] as const

/** Heat's preview. `named`: how many losses the screen has listed already. */
export function Parts({ parts, named }: { parts: PartChange[]; named: number }) {
  const groups = GROUPS.map((group) => ({
    ...group,
    items: parts.filter(({ change }) => change === group.change),
  })).filter(({ items }) => items.length > 0)
  const isTold = groups.flatMap(({ tone, items }) => (tone === 'bad' ? items : [])).length <= named
  return (
    <div className="px-3 py-3 not-last:pb-0">
      <p className="mb-1.5 text-muted">Heat’s preview</p>
      {groups.length === 0 && <p>Heat expects no resource to change.</p>}
      <div className="divide-y overflow-hidden rounded-md border empty:hidden">
        {groups.map(({ change, Icon, tone, items }) => (
          <Fold
            key={change}
            reveal={tone === 'bad' ? !isTold : items.length <= UNFOLDED_UP_TO}
            className={cx('px-2.5 py-1.5', tone === 'bad' ? 'bg-bad-tint' : 'bg-sunken')}
            title={
              <>
                <Icon className={cx('mt-0.75 size-3.5', TONES[tone].text)} />
                <span className={cx('grow font-medium', tone === 'bad' && 'text-bad')}>
                  {items.length} {change}
                </span>{' '}
                {tone === 'bad' && isTold && (
                  <span className="text-xs leading-5 text-muted">Named above</span>
                )}
              </>
            }
          >
            <ul aria-label={change} className="border-t py-1">
              {items.map(({ path, type }, index) => (
                <li
                  key={index}
                  className="flex flex-wrap justify-between gap-x-4 py-0.5 pr-2.5 pl-8 sm:pl-13.5"
                >
                  <ResourcePath path={path} />{' '}
                  <span className="code leading-5 wrap-anywhere text-muted">{type}</span>
                </li>
              ))}
            </ul>
          </Fold>
        ))}
      </div>
    </div>
  )
}
