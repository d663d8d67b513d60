import { type Field, kinds, type Operation, type Resource } from '@sextant/resources'
import type { ReactNode } from 'react'
import { useController, useWatch } from 'react-hook-form'

import { AlreadyMade } from '../forms/AlreadyMade.tsx'
import { Fields } from '../forms/Fields.tsx'
import { FormFacts } from '../forms/form-facts.ts'
import { PlanForm } from '../forms/PlanForm.tsx'
import type { FormProps } from '../forms/ResourceForm.tsx'
import { Labelled } from '../ui/Labelled.tsx'
import { Notice } from '../ui/Notice.tsx'
import { createLabel, labelOf } from '../util/words.ts'
import { RefName } from '../values/RefName.tsx'
import { FloatingIpChoice } from './FloatingIpChoice.tsx'
import { KeyChoice } from './KeyChoice.tsx'
import { LaunchQuota } from './LaunchQuota.tsx'
import { NetworkChoice } from './NetworkChoice.tsx'
import { namesOf, readLaunch } from './read.ts'
import { afterFailure, blankLaunch, copyOf, type LaunchValues } from './values.ts'

/** An instance without a key is seldom wanted, so a sole key pair is chosen too. */
const FIELDS = kinds.instance.inputFields.map((field): Field =>
  field.name === 'keyPair' ? { ...field, prompt: true } : field,
)

const AROUND = {
  name: (control: ReactNode) => <NameAndCount>{control}</NameAndCount>,
  networks: (control: ReactNode) => <NetworkChoice>{control}</NetworkChoice>,
  keyPair: (control: ReactNode) => <KeyChoice>{control}</KeyChoice>,
  securityGroupIds: (control: ReactNode) => (
    <>
      {control}
      <FloatingIpChoice />
    </>
  ),
}

export function LaunchForm({
  kind,
  like,
  presets,
  unsupported,
  typed,
  failed,
}: FormProps & { like?: Resource }) {
  const given = Object.entries({ ...(like && copyOf(like)), ...presets }).filter(
    ([name]) => !unsupported[name],
  )
  return (
    <FormFacts value={{ disabled: unsupported, prefilled: Boolean(typed ?? like) }}>
      <PlanForm
        kind={kind}
        title={like ? `${createLabel(kind)} like ${like.name}` : createLabel(kind)}
        panel={{ create: kind.name }}
        start={blankLaunch(Object.fromEntries(given))}
        typed={typed && failed ? afterFailure(typed, failed) : typed}
        failure={failed?.error ?? undefined}
        read={readLaunch}
        aside={<LaunchQuota />}
      >
        {like && (
          <Notice tone="idle">
            <p>
              Not copied: addresses and floating IPs, ports, existing volumes, and secrets that you cannot
              read, such as a password or a monitoring script.
            </p>
          </Notice>
        )}
        <AlreadyMade name="launch.made" />
        {typed && failed && <LeftBroken operation={failed} />}
        <Fields fields={FIELDS} around={AROUND} />
      </PlanForm>
    </FormFacts>
  )
}

function NameAndCount({ children }: { children: ReactNode }) {
  const { field, fieldState } = useController<LaunchValues, 'launch.count'>({ name: 'launch.count' })
  const name = useWatch<LaunchValues, 'name'>({ name: 'name' })
  const names = namesOf(name, field.value)
  return (
    <div className="grid grid-cols-[minmax(0,1fr)_5.5rem] gap-x-3">
      {children}
      <Labelled label="Count" error={fieldState.error?.message}>
        {(control) => (
          <input
            {...control}
            inputMode="numeric"
            autoComplete="off"
            className="control tabular-nums"
            value={field.value}
            onChange={field.onChange}
          />
        )}
      </Labelled>
      {names.length > 1 && name.trim() && (
        <p className="col-span-2 mt-1.5 text-xs wrap-anywhere text-muted">
          Named {names[0]} to {names.at(-1)}.
        </p>
      )}
    </div>
  )
}

function LeftBroken({ operation: { results, steps } }: { operation: Operation }) {
  const broken = results.filter(
    ({ key, kind }) =>
      kind === kinds.instance.name && steps.some((step) => step.key === key && step.status === 'failed'),
  )
  if (broken.length === 0) return null
  return (
    <Notice tone="warning" title="Left by the failed attempt, and still counted against the quota">
      <ul>
        {broken.map(({ kind, id }) => (
          <li key={id}>
            The {labelOf(kind)} <RefName kind={kind} value={id} plain />. Delete it from its page.
          </li>
        ))}
      </ul>
    </Notice>
  )
}
