import { type Inputs, kinds } from '@sextant/resources'

import { AlreadyMade } from '../forms/AlreadyMade.tsx'
import { finishedBy, type Made, withoutMade } from '../forms/parts.ts'
import { PlanForm } from '../forms/PlanForm.tsx'
import { useScope, whyMissing } from '../hooks/use-scope.ts'
import { useRetry } from '../operations/use-retry.ts'
import { PanelFrame } from '../panel/PanelFrame.tsx'
import { Notice, QueryProblem } from '../ui/Notice.tsx'
import { Skeleton } from '../ui/Skeleton.tsx'
import { readSetup, type Setup } from './setup.ts'
import { SET_UP } from './SetupButton.tsx'
import { SetupFields } from './SetupFields.tsx'
import { useBlankSetup } from './use-blank-setup.ts'

interface Values extends Inputs {
  setup: Setup
  made: Made[]
}

function read(values: Inputs) {
  const { setup, made } = values as Values
  return withoutMade(readSetup(setup, 'setup'), made)
}

export function SetupPanel({ retry }: { retry?: string }) {
  const missing = whyMissing(useScope().info, kinds.network)
  const { blank, failed: unread } = useBlankSetup()
  const { typed, failed, loading } = useRetry(retry)
  if (!blank || loading) {
    return (
      <PanelFrame title={SET_UP.label}>
        {missing ? (
          <Notice tone="warning">{missing}</Notice>
        ) : unread ? (
          <QueryProblem query={unread} />
        ) : (
          <Skeleton rows={5} />
        )}
      </PanelFrame>
    )
  }
  return (
    <PlanForm
      kind={kinds.network}
      title={SET_UP.label}
      panel={SET_UP.panel}
      start={{ setup: blank, made: [] }}
      typed={typed && failed ? { ...typed, made: [...(typed as Values).made, ...finishedBy(failed)] } : typed}
      failure={failed?.error ?? undefined}
      read={read}
    >
      {blank.found.hasOutside && (
        <p className="text-muted">One plan makes a network, its subnet and a router to the outside.</p>
      )}
      <AlreadyMade name="made" />
      <SetupFields under="setup" />
    </PlanForm>
  )
}
