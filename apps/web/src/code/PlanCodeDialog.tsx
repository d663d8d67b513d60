import { CODE_FORMATS } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'

import { apiQuery } from '../api/queries.ts'
import { useScope } from '../hooks/use-scope.ts'
import { Button } from '../ui/Button.tsx'
import { Modal } from '../ui/Modal.tsx'
import { CodeView } from './CodeView.tsx'
import { useFormat } from './formats.ts'

export function PlanCodeDialog({ planId, onClose }: { planId: string; onClose: () => void }) {
  const choice = useFormat(CODE_FORMATS)
  const query = useQuery(apiQuery('showPlan', { ...useScope().scope, id: planId }, { format: choice.format }))
  return (
    <Modal
      wide
      title="This plan as code"
      onClose={onClose}
      buttons={<Button onClick={onClose}>Close</Button>}
    >
      <CodeView choice={choice} query={query} />
    </Modal>
  )
}
