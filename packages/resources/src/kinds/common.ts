import { z } from 'zod'

import { field, type FieldMeta } from '../field.ts'
import { text, textMap } from '../values.ts'

/** Every managed kind has this input. Forms leave it out, since the page's address holds the region. */
export const region = field(text().optional(), {
  label: 'Region',
  help: 'Must be the region in the address.',
  effect: 'replace',
  chosenBy: 'cloud',
})

/** Nova's rule for the keys of metadata and of extra specs. */
export const novaMap = () =>
  textMap(
    { pattern: /^[\w :.-]{1,255}$/, message: 'Keys take letters, digits, spaces and - _ : . only.' },
    255,
  )

export const anyMap = (maxValue = 4096) =>
  textMap({ pattern: /^.{1,255}$/, message: 'Each value needs a key.' }, maxValue)

export const valueSpecs = field(anyMap().optional(), {
  label: 'Further request fields',
  help: 'Added to the request that creates it, for clouds with extensions of their own.',
  section: 'Advanced',
  effect: 'replace',
  unreadable: true,
})

export const description = (section?: string) =>
  field(z.string('Enter text.').trim().max(255, 'Use at most 255 characters.').optional(), {
    label: 'Description',
    section,
    effect: 'inPlace',
  })

type More = Omit<FieldMeta, 'label'>

/** Outputs. Each is null while the cloud has no value for it. */
export const output = {
  text: (label: string, more?: More) => field(z.string().nullable(), { label, ...more }),
  code: (label: string) => field(z.string().nullable(), { label, format: 'code' }),
  time: (label: string) => field(z.string().nullable(), { label, format: 'time' }),
  number: (label: string, unit?: FieldMeta['unit']) => field(z.number().nullable(), { label, unit }),
  flag: (label: string, more?: More) => field(z.boolean().nullable(), { label, ...more }),
  list: (label: string, more?: More) => field(z.array(z.string()), { label, ...more }),
  map: (label: string, more?: More) => field(z.record(z.string(), z.string()), { label, ...more }),
}
