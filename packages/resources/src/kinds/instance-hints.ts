import { z } from 'zod'

import { field } from '../field.ts'
import { cidr, isObject, list, reference, text } from '../values.ts'
import { anyMap } from './common.ts'

const section = 'More'
const instances = (label: string) =>
  field(list(reference(), 100).optional(), { label, section, ref: { kind: 'instance' }, unordered: true })

const hints = z.strictObject({
  group: field(reference().optional(), { label: 'Server group', ref: { kind: 'serverGroup' } }),
  differentHosts: instances('Away from'),
  sameHosts: instances('Next to'),
  queries: field(list(text(), 100).min(3, 'List an operator, a variable and a value.').optional(), {
    label: 'Host query',
    help: 'An operator, a variable and a value, such as >=, $free_ram_mb and 1024.',
    section,
  }),
  targetCell: field(text().optional(), { label: 'In cell', section }),
  differentCells: field(list(text(), 100).optional(), { label: 'Not in cells', section, unordered: true }),
  buildNearHostIp: field(cidr().optional(), { label: 'On a host in this range', section, format: 'code' }),
  additionalProperties: field(anyMap().optional(), { label: 'Further hints', section }),
})

/** The provider takes a list but uses only its first item, so a second one is refused. */
export const schedulerHints = field(
  z.preprocess((value) => (isObject(value) ? [value] : value), list(hints, 1)).optional(),
  { label: 'Scheduler hints', section: 'Placement and power', effect: 'replace', unreadable: true },
)
