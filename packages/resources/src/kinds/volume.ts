import { z } from 'zod'

import { defineKind } from '../kind.ts'
import { output } from './common.ts'

export const volume = defineKind({
  name: 'volume',
  label: 'volume',
  plural: 'volumes',
  summary: 'A volume is a disk that outlives the instances that it is attached to.',
  service: 'volume',
  group: 'Storage',
  outputs: z.object({
    size: output.number('Size', 'GiB'),
    volumeType: output.text('Type'),
    bootable: output.flag('Bootable'),
    multiattach: output.flag('Shareable'),
    imageId: output.text('Made from image', { ref: { kind: 'image' } }),
    attachedTo: output.list('Attached to', { ref: { kind: 'instance' }, unlisted: true }),
    createdAt: output.time('Created'),
  }),
  related: [{ title: 'Attachments', kind: 'volumeAttach', field: 'volumeId' }],
  hasStatus: true,
  columns: ['size', 'volumeType', 'attachedTo', 'createdAt'],
})
