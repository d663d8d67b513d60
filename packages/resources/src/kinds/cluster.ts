import { z } from 'zod'

import { field } from '../field.ts'
import { defineKind } from '../kind.ts'
import { flag, integer, reference, text, textMap } from '../values.ts'
import { output, region } from './common.ts'

const inherited = { effect: 'replace', chosenBy: 'template' } as const

export const cluster = defineKind({
  name: 'cluster',
  label: 'cluster',
  plural: 'clusters',
  summary: 'A Kubernetes cluster that Magnum builds from a template and keeps running.',
  service: 'containerInfra',
  group: 'Kubernetes',
  inputs: z.strictObject({
    name: field(
      text(242, z.regex(/^[a-z][\w.-]*$/i, 'Start with a letter, then use letters, digits and _ . - only.')),
      {
        label: 'Name',
        effect: 'replace',
      },
    ),
    clusterTemplateId: field(reference(), {
      label: 'Template',
      help: 'It decides the Kubernetes version, the image and everything that you leave blank.',
      effect: 'inPlace',
      ref: { kind: 'clusterTemplate' },
    }),
    nodeCount: field(integer(0).optional(), { label: 'Worker nodes', effect: 'inPlace', default: 1 }),
    masterCount: field(integer(1).optional(), {
      label: 'Control plane nodes',
      help: 'An odd number. More than one needs a load balancer.',
      effect: 'inPlace',
      default: 1,
    }),
    keypair: field(reference().optional(), {
      ...inherited,
      label: 'Key pair',
      help: 'For SSH to the nodes.',
      ref: { kind: 'keypair', by: 'name' },
    }),
    flavor: field(reference().optional(), {
      ...inherited,
      label: 'Worker flavor',
      section: 'Nodes',
      ref: { kind: 'flavor' },
    }),
    masterFlavor: field(reference().optional(), {
      ...inherited,
      label: 'Control plane flavor',
      section: 'Nodes',
      ref: { kind: 'flavor' },
    }),
    dockerVolumeSize: field(integer(1).optional(), {
      ...inherited,
      label: 'Container volume',
      section: 'Nodes',
      unit: 'GiB',
    }),
    masterLbEnabled: field(flag().optional(), {
      ...inherited,
      label: 'Load balancer for the API',
      section: 'Network',
    }),
    floatingIpEnabled: field(flag().optional(), {
      ...inherited,
      label: 'Floating IPs for nodes',
      section: 'Network',
    }),
    labels: field(textMap({ pattern: /^.{1,255}$/, message: 'A label needs a key.' }, 4096).optional(), {
      ...inherited,
      label: 'Labels',
      help: 'Fixed once the cluster exists.',
      section: 'Labels',
    }),
    mergeLabels: field(flag().optional(), {
      label: 'Keep the template’s labels',
      help: 'Without this, any label of yours displaces all of the template’s.',
      section: 'Labels',
      effect: 'replace',
      default: false,
      unreadable: true,
    }),
    region,
  }),
  rules: ({ masterCount }) =>
    masterCount !== undefined && masterCount % 2 === 0
      ? [{ path: 'masterCount', message: 'Enter an odd number, so that etcd can find a majority.' }]
      : [],
  outputs: z.object({
    healthStatus: output.text('Health', { format: 'status' }),
    coeVersion: output.text('Version'),
    apiAddress: output.code('API address'),
    totalNodeCount: output.number('All workers'),
    masterAddresses: output.list('Control plane addresses', { format: 'code' }),
    nodeAddresses: output.list('Worker addresses', { format: 'code' }),
    allLabels: output.map('All labels'),
    createdAt: output.time('Created'),
    updatedAt: output.time('Updated'),
  }),
  hasStatus: true,
  columns: ['healthStatus', 'coeVersion', 'totalNodeCount', 'clusterTemplateId', 'createdAt'],
  sort: '-createdAt',
  downloads: ['kubeconfig'],
})
