import { allKinds, capitalize, type ChangeRequest, kinds } from '@sextant/resources'
import { useMutation } from '@tanstack/react-query'
import { useId, useState } from 'react'

import { call, problemOf } from '../api/client.ts'
import { useScope, whyReadOnly } from '../hooks/use-scope.ts'
import { CloseButton, PanelFrame } from '../panel/PanelFrame.tsx'
import { PlanReview } from '../plan/PlanReview.tsx'
import { Button } from '../ui/Button.tsx'
import { Labelled } from '../ui/Labelled.tsx'

const ADOPTABLE = allKinds.filter(({ managed }) => managed)

/** Where the provider's import id is more than the resource's own. */
const FORMATS: Partial<Record<string, string>> = {
  keypair: '<name>',
  nodeGroup: '<cluster ID>/<node group ID>',
  volumeAttach: '<instance ID>/<volume ID>',
  interfaceAttach: '<instance ID>/<port ID>',
  floatingIpAssociate: '<floating IP>/<instance ID>/<fixed IP>',
  flavorAccess: '<flavor ID>/<project ID>',
  quotaSet: '<project ID>/<region>',
} satisfies Partial<Record<keyof typeof kinds, string>>

/** Adopts the resource that a pasted id names. */
export function ImportPanel({ kindName }: { kindName: string }) {
  const { scope, info } = useScope()
  const formId = useId()
  const [chosen, setChosen] = useState(kindName)
  const [typed, setTyped] = useState('')
  const kind = ADOPTABLE.find(({ name }) => name === chosen) ?? kinds.instance
  const id = typed.trim().replace(/^(["'])(.*)\1$/, '$2')
  const changes: ChangeRequest[] = [{ action: 'adopt', kind: kind.name, id }]
  const planning = useMutation({ mutationFn: () => call('createPlan', scope, { body: { changes } }) })
  if (planning.data)
    return (
      <PlanReview
        request={changes}
        plan={planning.data}
        back={<Button onClick={planning.reset}>Back</Button>}
      />
    )

  const disabled = whyReadOnly(info, kind) ?? (id ? undefined : 'Paste an import ID first.')
  const footer = (
    <>
      <CloseButton>Cancel</CloseButton>
      <Button type="submit" form={formId} variant="primary" disabled={disabled} busy={planning.isPending}>
        Review plan
      </Button>
    </>
  )
  return (
    <PanelFrame title="Adopt by import ID" stage="Describe" footer={footer}>
      <p className="text-muted">
        Paste the ID that OpenTofu, Terraform or Pulumi imports a resource by. Adopting changes nothing in the
        cloud.
      </p>
      <form
        id={formId}
        className="space-y-4"
        onChange={planning.reset}
        onSubmit={(event) => {
          event.preventDefault()
          planning.mutate()
        }}
      >
        <Labelled label="Kind" help={kind.provider && `openstack_${kind.provider.terraform}`}>
          {(control) => (
            <select
              {...control}
              className="control"
              value={kind.name}
              onChange={({ target }) => setChosen(target.value)}
            >
              {ADOPTABLE.map(({ name, label }) => (
                <option key={name} value={name}>
                  {capitalize(label)}
                </option>
              ))}
            </select>
          )}
        </Labelled>
        <Labelled
          label="Import ID"
          help={`Format: ${FORMATS[kind.name] ?? `<${kind.label} ID>`}`}
          error={planning.isError ? problemOf(planning.error).detail : undefined}
        >
          {(control) => (
            <input
              {...control}
              autoComplete="off"
              spellCheck={false}
              className="control font-mono"
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
            />
          )}
        </Labelled>
      </form>
    </PanelFrame>
  )
}
