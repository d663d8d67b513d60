import { CODE_FORMATS } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'

import { apiQuery } from '../api/queries.ts'
import { useScope } from '../hooks/use-scope.ts'
import { CODE_HEIGHT, CodeDialog } from './CodeDialog.tsx'
import { CodeView } from './CodeView.tsx'
import { useFormat } from './formats.ts'

export function PlanCodeDialog({ planId, onClose }: { planId: string; onClose: () => void }) {
  const choice = useFormat(CODE_FORMATS)
  const query = useQuery(apiQuery('showPlan', { ...useScope().scope, id: planId }, { format: choice.format }))
  return (
    <CodeDialog title="This plan as code" onClose={onClose}>
      <CodeView choice={choice} query={query} height={CODE_HEIGHT} />
    </CodeDialog>
  )
}
