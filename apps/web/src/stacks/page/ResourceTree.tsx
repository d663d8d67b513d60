import { describeStatus } from '@sextant/resources'

import { CopyButton } from '../../ui/Copy.tsx'
import { Status } from '../../ui/Status.tsx'
import { Time } from '../../ui/Time.tsx'
import { cx } from '../../util/cx.ts'
import { FoldButton, ResourceName } from './ResourceName.tsx'
import { type Branch, visible } from './tree.ts'
import type { Tree } from './use-tree.ts'

const HEAD = 'eyebrow h-9 px-3 text-left'

export function ResourceTree({ tree }: { tree: Tree }) {
  return (
    <div className="overflow-hidden rounded-lg border">
      <table aria-label="Resources" className="w-full table-fixed">
        <thead className="bg-sunken">
          <tr>
            <th scope="col" className={`${HEAD} pl-9`}>
              Name
            </th>
            <th scope="col" className={`${HEAD} max-md:hidden`}>
              Type
            </th>
            <th scope="col" className={`${HEAD} md:w-[36%]`}>
              Status
            </th>
            <th scope="col" className={`${HEAD} w-32 max-xl:hidden`}>
              Changed
            </th>
            <th scope="col" className={`${HEAD} w-11 max-md:hidden`}>
              ID
            </th>
          </tr>
        </thead>
        <tbody>
          {visible(tree.roots, tree.isOpen).map((branch) => (
            <Line key={branch.key} branch={branch} tree={tree} />
          ))}
        </tbody>
      </table>
    </div>
  )
}

function Line({ branch, tree }: { branch: Branch; tree: Tree }) {
  const { path, type, status, statusReason, physicalId, updatedAt } = branch.resource
  // A nested stack only repeats the reason of what failed in it.
  const isEcho = branch.holdsFailure && tree.isOpen(branch)
  const failed = describeStatus(status).tone === 'bad' && !isEcho
  return (
    <tr className={cx('border-t align-top wrap-anywhere', failed ? 'bg-bad-tint' : 'hover:bg-sunken')}>
      <th scope="row" aria-label={path.join(' / ')} className="py-2 pr-3 pl-2 text-left font-medium">
        <div className="flex gap-1" style={{ paddingLeft: `${path.length - 1}rem` }}>
          {branch.size > 0 ? <FoldButton branch={branch} tree={tree} /> : <span className="w-6 shrink-0" />}
          <div className="min-w-0">
            <ResourceName branch={branch} />
            {branch.size > 0 && (
              <span className="ml-2 text-xs font-normal text-muted">{branch.size} inside</span>
            )}
            <p className="text-xs font-normal text-muted md:hidden">{type}</p>
          </div>
        </div>
      </th>
      <td className="code px-3 py-2 leading-5 text-muted max-md:hidden">{type}</td>
      <td className="px-3 py-2">
        <Status status={status} />
        {statusReason && !isEcho && (
          <p className={cx('pl-5', !failed && 'text-muted max-md:hidden')}>{statusReason}</p>
        )}
      </td>
      <td className="px-3 py-2 text-muted max-xl:hidden">{updatedAt && <Time value={updatedAt} />}</td>
      <td className="px-2 py-2 max-md:hidden">
        <div className="flex">
          {physicalId && <CopyButton text={physicalId} label={`Copy the ID of ${branch.name}`} />}
        </div>
      </td>
    </tr>
  )
}
