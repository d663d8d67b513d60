/** The inputs and outputs that networks, subnets, routers and ports have in common. */
import { z } from 'zod'

import { field } from '../field.ts'
import { flag, list, text } from '../values.ts'
import { output, region } from './common.ts'

export const name = field(text().optional(), { label: 'Name', effect: 'inPlace', prompt: true })

export const adminStateUp = (help: string) =>
  field(flag().optional(), { label: 'Enabled', help, section: 'Advanced', effect: 'inPlace', default: true })

const section = 'Notes'

export const notes = {
  description: field(z.string('Enter text.').trim().max(255, 'Use at most 255 characters.').optional(), {
    label: 'Description',
    section,
    effect: 'inPlace',
  }),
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
