import { z } from 'zod'

import { field } from '../field.ts'
import { defineKind } from '../kind.ts'
import { flag, integer, oneOf, reference, text } from '../values.ts'
import { anyMap, description, output, region } from './common.ts'

const section = 'Start from'

export const volume = defineKind({
  name: 'volume',
  label: 'volume',
  plural: 'volumes',
  summary: 'A volume is a disk that outlives the instances that it is attached to.',
  service: 'volume',
  provider: { pulumi: 'blockstorage/volume:Volume', terraform: 'blockstorage_volume_v3' },
  group: 'Storage',
  inputs: z.strictObject({
    name: field(text().optional(), { label: 'Name', effect: 'inPlace', prompt: true }),
    size: field(integer(1), {
      label: 'Size',
      unit: 'GiB',
      help: 'It can grow later, but never shrink.',
      effect: 'inPlace',
    }),
    volumeType: field(reference().optional(), {
      label: 'Type',
      effect: 'inPlace',
      ref: { kind: 'volumeType', by: 'name' },
      chosenBy: 'cloud',
    }),
    imageId: field(reference().optional(), {
      label: 'Image',
      help: 'Choose one of these three, or none for a blank volume.',
      section,
      effect: 'replace',
      ref: { kind: 'image' },
      excludes: ['snapshotId', 'sourceVolId'],
    }),
    snapshotId: field(reference().optional(), {
      label: 'Snapshot',
      section,
      effect: 'replace',
      ref: { kind: 'snapshot' },
      excludes: ['sourceVolId'],
    }),
    sourceVolId: field(reference().optional(), {
      label: 'Copy of volume',
      section,
      effect: 'replace',
      ref: { kind: 'volume' },
    }),
    description: description('More'),
    metadata: field(anyMap(255).optional(), {
      label: 'Metadata',
      section: 'More',
      effect: 'inPlace',
      shared: true,
    }),
    availabilityZone: field(text().optional(), {
      label: 'Storage zone',
      help: 'Cinder’s zones need not be Nova’s.',
      section: 'More',
      effect: 'replace',
      chosenBy: 'cloud',
    }),
    volumeRetypePolicy: field(oneOf(['never', 'on-demand']).optional(), {
      label: 'Move the data for a new type',
      section: 'More',
      effect: 'local',
      default: 'never',
    }),
    enableOnlineResize: field(flag().optional(), {
      label: 'Allow it to grow while attached',
      section: 'More',
      effect: 'local',
      default: true,
    }),
    region,
  }),
  outputs: z.object({
    size: field(z.number().nullable(), { label: 'Size', unit: 'GiB', unlisted: true }),
    volumeType: output.text('Type', { unlisted: true }),
    bootable: output.flag('Bootable'),
    multiattach: output.flag('Shareable'),
    imageId: output.text('Made from image', { ref: { kind: 'image' }, unlisted: true }),
    attachedTo: output.list('Attached to', { ref: { kind: 'instance' }, unlisted: true }),
    createdAt: output.time('Created'),
  }),
  related: [
    { title: 'Attachments', kind: 'volumeAttach', field: 'volumeId' },
    { title: 'Snapshots', kind: 'snapshot', field: 'volumeId' },
  ],
  hasStatus: true,
  columns: ['size', 'volumeType', 'attachedTo', 'createdAt'],
})
