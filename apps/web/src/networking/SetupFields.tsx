import type { Field } from '@sextant/resources'
import { useWatch } from 'react-hook-form'

import { Fields } from '../forms/Fields.tsx'
import { Notice } from '../ui/Notice.tsx'
import type { Setup } from './setup.ts'

const TEXT = { type: 'string' } as const

/** Only the wording. The rules are those of the kinds that are made. */
const FIELDS: (Field & { name: keyof Setup })[] = [
  { name: 'name', label: 'Network name', required: true, shape: TEXT },
  {
    name: 'cidr',
    label: 'Address range',
    help: 'Instances get their addresses from it. It may overlap no subnet in this project.',
    required: true,
    shape: TEXT,
  },
  {
    name: 'externalNetworkId',
    label: 'Outside network',
    help: 'A new router leads to it. Leave it empty for a network with no way out.',
    ref: { kind: 'network', where: { external: true } },
    required: false,
    shape: TEXT,
  },
  {
    name: 'dnsNameservers',
    label: 'DNS servers',
    help: 'With none, instances get the cloud’s default.',
    required: false,
    shape: { type: 'list', item: TEXT },
  },
]

export function SetupFields({ under }: { under: string }) {
  const hasOutside: boolean = useWatch({ name: `${under}.found.hasOutside` })
  return (
    <>
      {!hasOutside && (
        <Notice tone="idle" title="This cloud offers no outside network">
          <p>You get a network and a subnet, but no router. Instances on it reach only each other.</p>
        </Notice>
      )}
      <Fields fields={FIELDS.filter(({ ref }) => hasOutside || !ref)} under={under} />
    </>
  )
}
