import { kinds } from '@sextant/resources'
import { useQuery } from '@tanstack/react-query'
import { KeyRound } from 'lucide-react'
import type { ReactNode } from 'react'
import { useFormContext, useWatch } from 'react-hook-form'

import { problemOf } from '../api/client.ts'
import { glanceQuery } from '../api/queries.ts'
import { Fields } from '../forms/Fields.tsx'
import { NewOrExisting } from '../forms/NewOrExisting.tsx'
import { useKeyMaker } from '../forms/use-key-maker.ts'
import { useScope } from '../hooks/use-scope.ts'
import { ProblemNotice } from '../ui/Notice.tsx'
import type { LaunchValues } from './values.ts'

const FIELDS = kinds.keypair.inputFields
  .filter((field) => field.required)
  .map((field) => (field.name === 'name' ? { ...field, label: 'Key pair name' } : field))

/** Named after the instance, in the letters that every Nova takes. */
function freeName(instance: string, taken: string[]): string {
  const stem = `${
    instance
      .trim()
      .replaceAll(/[^\w-]+/g, '-')
      .slice(0, 60) || 'ssh'
  }-key`
  let name = stem
  for (let number = 2; taken.includes(name.toLowerCase()); number += 1) name = `${stem}-${number}`
  return name
}

/** The key pair picker, which gives way to a key pair made on the spot. */
export function KeyChoice({ children }: { children: ReactNode }) {
  const { scope } = useScope()
  const { getValues, setValue } = useFormContext<LaunchValues>()
  const isNew = useWatch<LaunchValues, 'launch.newKey'>({ name: 'launch.newKey' })
  const existing = useQuery(glanceQuery(scope, kinds.keypair.name, { limit: 1000 })).data?.items ?? []
  const setNew = (value: boolean) => setValue('launch.newKey', value, { shouldDirty: true })
  const { making } = useKeyMaker((publicKey) => {
    setValue('launch.key.publicKey', publicKey)
    setNew(true)
  })

  function create() {
    const name = freeName(
      getValues('name'),
      existing.map((row) => row.name.toLowerCase()),
    )
    setValue('launch.key.name', name)
    making.mutate({ type: 'ed25519', name })
  }

  const offer = (
    <>
      <KeyRound className="size-3.5" />
      Create a key pair
    </>
  )
  return (
    <div className="space-y-2">
      <NewOrExisting
        label="key pair"
        offer={offer}
        isNew={isNew}
        busy={making.isPending}
        onToggle={isNew ? () => setNew(false) : create}
        picker={children}
      >
        <Fields fields={FIELDS} under="launch.key" />
      </NewOrExisting>
      {making.error && <ProblemNotice problem={problemOf(making.error)} />}
    </div>
  )
}
