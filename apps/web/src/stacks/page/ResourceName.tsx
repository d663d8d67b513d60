import { findKind } from '@sextant/resources'
import { Link } from '@tanstack/react-router'
import { ChevronRight } from 'lucide-react'

import { useScope } from '../../hooks/use-scope.ts'
import { links } from '../../links.ts'
import { LockMark } from '../../state/marks.tsx'
import { buttonClass } from '../../ui/Button.tsx'
import { cx } from '../../util/cx.ts'
import type { Branch } from './tree.ts'
import type { Tree } from './use-tree.ts'

/** A link, where the resource has a page of its own. */
export function ResourceName({ branch: { name, resource } }: { branch: Branch }) {
  const { scope } = useScope()
  const page = resource.nestedStackId ? { kind: 'stack', id: resource.nestedStackId } : resource.link
  const kind = page && findKind(page.kind)
  if (!page || !kind?.group) return name
  return (
    <Link {...links.detail(scope, page.kind, page.id)} title={`Open this ${kind.label}`} className="link">
      {name}
      <LockMark kind={page.kind} id={page.id} className="ml-1" />
    </Link>
  )
}

export function FoldButton({ branch, tree }: { branch: Branch; tree: Tree }) {
  const open = tree.isOpen(branch)
  return (
    <button
      type="button"
      aria-expanded={open}
      aria-label={`Resources in ${branch.resource.path.join(' / ')}`}
      onClick={() => tree.toggle(branch)}
      className={`${buttonClass('quiet', 'smallIcon')} -my-0.5`}
    >
      <ChevronRight className={cx('size-3.5 transition-transform', open && 'rotate-90')} />
    </button>
  )
}
