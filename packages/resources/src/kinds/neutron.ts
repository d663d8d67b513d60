/** The inputs and outputs that networks, subnets, routers and ports have in common. */
import { field } from '../field.ts'
import { flag, list, reference, text } from '../values.ts'
import { description, output, region } from './common.ts'

export const name = field(text().optional(), { label: 'Name', effect: 'inPlace', prompt: true })

export const networkId = field(reference(), {
  label: 'Network',
  effect: 'replace',
  ref: { kind: 'network', where: { attachable: true } },
  unlisted: true,
})

export const adminStateUp = (help: string) =>
  field(flag().optional(), { label: 'Enabled', help, section: 'Advanced', effect: 'inPlace', default: true })

const section = 'Notes'

export const notes = {
  description: description(section),
  tags: field(list(text(), 50).optional(), {
    label: 'Tags',
    section,
    effect: 'inPlace',
    shared: true,
    unordered: true,
  }),
  region,
}

export const history = { allTags: output.list('All tags'), createdAt: output.time('Created') }
