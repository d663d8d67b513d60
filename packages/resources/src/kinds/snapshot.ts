import { z } from 'zod'

import { field } from '../field.ts'
import { defineKind } from '../kind.ts'
import { reference, text } from '../values.ts'
import { description, output, region } from './common.ts'

/** The provider has no such resource. */
export const snapshot = defineKind({
  name: 'snapshot',
  label: 'volume snapshot',
  plural: 'volume snapshots',
  summary: 'A snapshot is a volume as it once was. A new volume can start from it.',
  service: 'volume',
  group: 'Storage',
  inputs: z.strictObject({
    volumeId: field(reference(), { label: 'Volume', effect: 'replace', ref: { kind: 'volume' } }),
    name: field(text().optional(), { label: 'Name', effect: 'inPlace', prompt: true }),
    description: description(),
    region,
  }),
  outputs: z.object({
    size: output.number('Size', 'GiB'),
    volumeId: output.text('Volume', { ref: { kind: 'volume' }, unlisted: true }),
    createdAt: output.time('Created'),
  }),
  // Cinder takes none of a volume that is being attached.
  waitsFor: [{ kind: 'volumeAttach', sharing: 'volume' }],
  related: [{ title: 'Volumes made from it', kind: 'volume', field: 'snapshotId' }],
  hasStatus: true,
  columns: ['size', 'volumeId', 'createdAt'],
})
