import { z } from 'zod'

import { defineKind } from '../kind.ts'
import { output } from './common.ts'

export const clusterTemplate = defineKind({
  name: 'clusterTemplate',
  label: 'cluster template',
  plural: 'cluster templates',
  summary: 'A template holds the version, image and defaults that clusters are built from.',
  service: 'containerInfra',
  group: 'Kubernetes',
  outputs: z.object({
    version: output.text('Version'),
    image: output.text('Image', { ref: { kind: 'image' } }),
    flavor: output.text('Worker flavor', { ref: { kind: 'flavor' } }),
    masterFlavor: output.text('Control plane flavor', { ref: { kind: 'flavor' } }),
    networkDriver: output.text('Network driver'),
    masterLbEnabled: output.flag('Load balancer for the API'),
    tlsDisabled: output.flag('TLS disabled'),
    public: output.flag('Public'),
    labels: output.map('Labels'),
    createdAt: output.time('Created'),
  }),
  columns: ['version', 'image', 'flavor', 'networkDriver', 'public'],
})
