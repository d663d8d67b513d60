import { isEmpty, isSecret, type kinds, own, type Resource } from '@sextant/resources'
import { EyeOff } from 'lucide-react'
import type { ReactNode } from 'react'
import type { z } from 'zod'

import type { Subject } from '../../pages/detail/extras/Extras.tsx'
import { Properties } from '../../pages/detail/Facts.tsx'
import { propertiesOf } from '../../pages/detail/properties.ts'
import { Badge } from '../../ui/Badge.tsx'
import { Card } from '../../ui/Card.tsx'
import { CopyButton } from '../../ui/Copy.tsx'
import { Fold } from '../../ui/Fold.tsx'
import { asText } from '../../values/sources.ts'

type Outputs = z.infer<typeof kinds.stack.outputs>

const UNFOLDED = { lines: 8, length: 600 }

function Entry({ name, help, children }: { name: string; help?: string | null; children: ReactNode }) {
  return (
    <div className="grid gap-x-4 gap-y-1 px-4 py-2 wrap-anywhere sm:grid-cols-[min(40%,18rem)_minmax(0,1fr)]">
      <dt>
        <span className="font-medium">{name}</span>{' '}
        {help && <span className="block text-xs text-muted">{help}</span>}
      </dt>
      <dd className="flex items-start gap-2">{children}</dd>
    </div>
  )
}

function Text({ text }: { text: string }) {
  const lines = text.trimEnd().split('\n').length
  const whole = <p className="code leading-5 whitespace-pre-wrap">{text}</p>
  return (
    <div className="min-w-0 grow">
      {text === '' ? (
        <span className="text-muted">Empty</span>
      ) : lines > UNFOLDED.lines ? (
        <Fold title={`${lines} lines`}>{whole}</Fold>
      ) : text.length > UNFOLDED.length ? (
        <Fold title={`${text.length} characters`}>{whole}</Fold>
      ) : (
        whole
      )}
    </div>
  )
}

function OutputList({ resource }: { resource: Resource }) {
  const { outputs } = resource.outputs as Outputs
  if (outputs.length === 0) return <p className="p-4 text-muted">This stack has no outputs.</p>
  return (
    <dl className="divide-y">
      {outputs.map(({ outputKey, outputValue, description, outputError }) => (
        <Entry key={outputKey} name={outputKey ?? ''} help={description}>
          {outputError ? (
            <span className="text-bad">Heat could not work it out: {outputError}</span>
          ) : outputValue === null ? (
            <span className="text-muted">No value</span>
          ) : (
            <>
              <Text text={asText(outputValue, 2)} />
              <CopyButton text={asText(outputValue, 2)} label={`Copy ${outputKey}`} />
            </>
          )}
        </Entry>
      ))}
    </dl>
  )
}

function ParameterList({ resource: { inputs, outputs } }: { resource: Resource }) {
  const { allParameters } = outputs as Outputs
  // Heat lists none after it has rolled a creation back.
  const all = Object.entries(isEmpty(allParameters) ? (inputs.parameters ?? {}) : allParameters).toSorted(
    ([a], [b]) => a.localeCompare(b, 'en'),
  )
  if (all.length === 0) return <p className="p-4 text-muted">This stack has no parameters.</p>
  // An environment may be secret, so with one the page cannot tell which values are defaults.
  const isDefault = (name: string) =>
    isEmpty(inputs.environmentOpts) && own(inputs.parameters, name) === undefined
  return (
    <dl className="divide-y">
      {all.map(([name, value]) => (
        <Entry key={name} name={name}>
          {isSecret(value) ? (
            <span className="flex grow items-center gap-1.5 text-muted">
              <EyeOff className="size-3.5" />
              Hidden
            </span>
          ) : (
            <Text text={asText(value)} />
          )}{' '}
          {isDefault(name) && <Badge>Default</Badge>}
        </Entry>
      ))}
    </dl>
  )
}

export function Overview(subject: Subject) {
  const { inputs, outputs } = propertiesOf(subject.kind, subject.resource)
  return (
    <div className="grid grid-cols-1 items-start gap-4 xl:grid-cols-2">
      <div className="xl:col-span-2">
        <Card title="Outputs">
          <OutputList resource={subject.resource} />
        </Card>
      </div>
      <Card title="Parameters">
        <ParameterList resource={subject.resource} />
      </Card>
      <Card title="Details">
        <dl className="px-4 py-2">
          <Properties {...subject} properties={[...outputs, ...inputs]} />
        </dl>
      </Card>
    </div>
  )
}
