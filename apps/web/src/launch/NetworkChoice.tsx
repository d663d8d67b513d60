import type { ReactNode } from 'react'
import { useFormContext, useWatch } from 'react-hook-form'

import { NewOrExisting } from '../forms/NewOrExisting.tsx'
import { SET_UP } from '../networking/SetupButton.tsx'
import { SetupFields } from '../networking/SetupFields.tsx'
import { useBlankSetup } from '../networking/use-blank-setup.ts'
import { Notice } from '../ui/Notice.tsx'
import type { LaunchValues } from './values.ts'

/** The choice of networks or, in a project that has none, a new one that the same plan makes. */
export function NetworkChoice({ children }: { children: ReactNode }) {
  const { setValue, getValues } = useFormContext<LaunchValues>()
  const isNew = useWatch<LaunchValues, 'launch.newNetwork'>({ name: 'launch.newNetwork' }) === true
  const { blank, isNeeded } = useBlankSetup()

  function toggle() {
    setValue('launch.network', getValues('launch.network') ?? blank)
    setValue('launch.newNetwork', !isNew, { shouldDirty: true })
  }

  const offer = (
    <>
      <SET_UP.icon className="size-3.5" />
      {SET_UP.label}
    </>
  )
  const picker = (
    <div className="space-y-2">
      {children}
      {isNeeded && (
        <Notice tone="warning" title="This project has no usable network">
          <p>With “{SET_UP.label}”, the same plan makes one.</p>
        </Notice>
      )}
    </div>
  )
  if (!isNeeded && !isNew) return picker
  return (
    <NewOrExisting label="network" offer={offer} isNew={isNew} onToggle={toggle} picker={picker}>
      <div className="space-y-3">
        <SetupFields under="launch.network" />
      </div>
    </NewOrExisting>
  )
}
