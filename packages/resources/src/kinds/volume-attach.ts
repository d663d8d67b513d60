import { z } from 'zod'

import { field } from '../field.ts'
import { defineKind } from '../kind.ts'
import { flag, reference, text } from '../values.ts'
import { output, region } from './common.ts'

export const volumeAttach = defineKind({
  name: 'volumeAttach',
  label: 'volume attachment',
  plural: 'volume attachments',
  summary: 'An attachment gives an instance a volume as a further disk.',
  service: 'compute',
  provider: { pulumi: 'compute/volumeAttach:VolumeAttach', terraform: 'compute_volume_attach_v2' },
  group: 'Storage',
  inputs: z.strictObject({
    instanceId: field(reference(), { label: 'Instance', effect: 'replace', ref: { kind: 'instance' } }),
    volumeId: field(reference(), {
      label: 'Volume',
      effect: 'replace',
      ref: { kind: 'volume' },
      makeable: true,
    }),
    device: field(text(255, z.regex(/^\/dev\/[a-z]+\d*$/, 'Enter a device such as /dev/vdb.')).optional(), {
      label: 'Device',
      help: 'A wish that most hypervisors ignore.',
      placeholder: '/dev/vdb',
      section: 'More',
      effect: 'replace',
      unreadable: true,
      chosenBy: 'cloud',
      format: 'code',
    }),
    multiattach: field(flag().optional(), {
      label: 'Share with other instances',
      help: 'Allows a shareable volume that is attached elsewhere too.',
      section: 'More',
      effect: 'local',
      needs: { min: '2.60' },
      default: false,
    }),
    region,
  }),
  outputs: z.object({
    attachedAs: output.code('Reported device'),
    size: output.number('Size', 'GiB'),
  }),
  columns: ['instanceId', 'size', 'attachedAs'],
})
