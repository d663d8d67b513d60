import { z } from 'zod'

import { field } from '../field.ts'
import { defineKind } from '../kind.ts'
import { flag, integer, reference, text } from '../values.ts'
import { anyMap, output, region } from './common.ts'

const inherited = (name: string) =>
  ({ effect: 'replace', chosenBy: 'template', inherits: { via: 'clusterTemplateId', field: name } }) as const

/** The statuses in which Magnum rotates a CA. */
const AT_REST = ['CREATE', 'UPDATE', 'RESUME', 'RESTORE', 'ROLLBACK', 'SNAPSHOT', 'CHECK', 'ADOPT'].map(
  (action) => `${action}_COMPLETE`,
)

export const cluster = defineKind({
  name: 'cluster',
  label: 'cluster',
  plural: 'clusters',
  summary: 'A Kubernetes cluster that Magnum builds from a template and keeps running.',
  service: 'containerInfra',
  provider: { pulumi: 'containerinfra/cluster:Cluster', terraform: 'containerinfra_cluster_v1' },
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
      unlisted: true,
      help: 'It decides the Kubernetes version, the image and everything that you leave blank.',
      effect: 'inPlace',
      ref: { kind: 'clusterTemplate' },
    }),
    nodeCount: field(integer(0).optional(), {
      label: 'Worker nodes',
      unlisted: true,
      effect: 'inPlace',
      default: 1,
    }),
    masterCount: field(integer(1).optional(), {
      label: 'Control plane nodes',
      unlisted: true,
      help: 'An odd number. More than one needs a load balancer.',
      effect: 'inPlace',
      default: 1,
    }),
    keypair: field(reference().optional(), {
      ...inherited('keypairId'),
      label: 'Key pair',
      help: 'For SSH to the nodes.',
      ref: { kind: 'keypair', by: 'name' },
    }),
    flavor: field(reference().optional(), {
      ...inherited('flavor'),
      label: 'Worker flavor',
      unlisted: true,
      section: 'Nodes',
      ref: { kind: 'flavor' },
    }),
    masterFlavor: field(reference().optional(), {
      ...inherited('masterFlavor'),
      label: 'Control plane flavor',
      unlisted: true,
      section: 'Nodes',
      ref: { kind: 'flavor' },
    }),
    dockerVolumeSize: field(integer(1).optional(), {
      ...inherited('dockerVolumeSize'),
      label: 'Container volume',
      section: 'Nodes',
      unit: 'GiB',
    }),
    fixedNetwork: field(reference().optional(), {
      ...inherited('fixedNetwork'),
      label: 'Fixed network',
      help: 'With none here or in the template, the cluster gets a network of its own.',
      section: 'Network',
      ref: { kind: 'network' },
    }),
    fixedSubnet: field(reference().optional(), {
      ...inherited('fixedSubnet'),
      label: 'Fixed subnet',
      section: 'Network',
      ref: { kind: 'subnet' },
      within: { sibling: 'fixedNetwork', field: 'networkId' },
    }),
    masterLbEnabled: field(flag().optional(), {
      ...inherited('masterLbEnabled'),
      label: 'Load balancer for the API',
      section: 'Network',
    }),
    floatingIpEnabled: field(flag().optional(), {
      ...inherited('floatingIpEnabled'),
      label: 'Floating IPs for nodes',
      section: 'Network',
    }),
    labels: field(anyMap().optional(), {
      ...inherited('labels'),
      chosenBy: undefined,
      label: 'Labels',
      unlisted: true,
      help: 'Magnum’s settings for this cluster. They are fixed once it exists.',
      section: 'Labels',
      widget: 'labels',
    }),
    mergeLabels: field(flag().optional(), {
      label: 'Keep the template’s labels',
      unlisted: true,
      help: 'Without this, any label of yours displaces all of the template’s.',
      section: 'Labels',
      effect: 'replace',
      default: false,
      startsAs: true,
    }),
    discoveryUrl: field(text().optional(), {
      label: 'etcd discovery URL',
      help: 'Only Magnum’s Heat driver uses it.',
      section: 'Advanced',
      effect: 'replace',
      chosenBy: 'cloud',
    }),
    createTimeout: field(integer(1, 10_080).optional(), {
      label: 'Time to create',
      section: 'Advanced',
      unit: 'minutes',
      effect: 'local',
      default: 60,
    }),
    region,
  }),
  options: ['nodesToRemove'],
  rules: ({ masterCount }) =>
    masterCount !== undefined && masterCount % 2 === 0
      ? [{ path: 'masterCount', message: 'Enter an odd number, so that etcd can find a majority.' }]
      : [],
  outputs: z.object({
    healthStatus: output.text('Health', { format: 'status', unlisted: true }),
    healthStatusReason: output.map('Health checks', { unlisted: true }),
    faults: output.map('Faults', { unlisted: true }),
    coeVersion: output.text('Version', { unlisted: true }),
    containerVersion: output.text('Container runtime'),
    apiAddress: output.text('API address', { format: 'code', unlisted: true }),
    totalNodeCount: field(z.number().nullable(), { label: 'Workers', unlisted: true }),
    masterAddresses: output.list('Control plane addresses', { format: 'code', unlisted: true }),
    nodeAddresses: output.list('Worker addresses', { format: 'code', unlisted: true }),
    allLabels: output.map('All labels', { unlisted: true }),
    stackId: output.text('Driver’s id for it', { unlisted: true }),
    projectId: output.text('Project', { unlisted: true }),
    userId: output.text('Made by', { unlisted: true }),
    createdAt: output.time('Created'),
    updatedAt: output.time('Updated'),
  }),
  hasStatus: true,
  waitsFor: [{ kind: 'subnet', sharing: 'network' }, { kind: 'router' }, { kind: 'routerInterface' }],
  columns: ['healthStatus', 'coeVersion', 'totalNodeCount', 'clusterTemplateId', 'createdAt'],
  sort: '-createdAt',
  actions: {
    rotateCa: {
      label: 'Rotate CA',
      title: 'Rotate CA of',
      from: AT_REST,
      caution:
        'Every kubeconfig issued so far stops working, and the control plane restarts. Check first that this cloud’s driver can rotate: one that cannot still lets Magnum replace its copy of the CA, and no new kubeconfig works after that.',
    },
  },
  downloads: ['kubeconfig'],
  dashboard: 'cluster',
})
