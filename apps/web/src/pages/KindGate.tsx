import { capitalize, findKind, type Kind } from '@sextant/resources'
import { CloudOff, Lock } from 'lucide-react'
import type { ReactNode } from 'react'

import { useScope, whyHidden, whyMissing } from '../hooks/use-scope.ts'
import { useTitle } from '../hooks/use-title.ts'
import { Empty } from '../ui/Empty.tsx'
import { NotFound } from './ErrorPages.tsx'

/** Shows a kind's page only if there is such a kind, this region has its service, and the user may see it. */
export function KindGate({ name, children }: { name: string; children: (kind: Kind) => ReactNode }) {
  const { info } = useScope()
  const kind = findKind(name)
  const missing = kind && whyMissing(info, kind)
  const hidden = kind && whyHidden(info, kind)
  useTitle(kind && (missing ?? hidden) && capitalize(kind.plural))
  if (!kind) return <NotFound />
  if (hidden) {
    return (
      <Empty as="h1" icon={Lock} title={`${capitalize(kind.plural)} are for administrators`}>
        {hidden}
      </Empty>
    )
  }
  if (!missing) return children(kind)
  return (
    <Empty as="h1" icon={CloudOff} title={`${capitalize(kind.plural)} are not available here`}>
      {missing} Try another region, or ask the cloud’s administrator.
    </Empty>
  )
}
