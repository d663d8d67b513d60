import { z } from 'zod'

import { field } from '../field.ts'
import { defineKind, type FieldError } from '../kind.ts'
import { flag, integer, reference, text } from '../values.ts'
import { anyMap, output, region } from './common.ts'

const fromCluster = (name: string) =>
  ({ effect: 'replace', chosenBy: 'cloud', inherits: { via: 'clusterId', field: name } }) as const

const DNS_LABEL = z.regex(
  /^[a-z\d]([a-z\d-]*[a-z\d])?$/,
  'Use lower-case letters, digits and hyphens, with no hyphen at either end.',
)

export const nodeGroup = defineKind({
  name: 'nodeGroup',
  label: 'node group',
  plural: 'node groups',
  summary: 'A node group gives a cluster workers of another size or role, which scale on their own.',
  service: 'containerInfra',
  provider: { pulumi: 'containerinfra/nodeGroup:NodeGroup', terraform: 'containerinfra_nodegroup_v1' },
  group: 'Kubernetes',
  inputs: z.strictObject({
    clusterId: field(reference(), { label: 'Cluster', effect: 'replace', ref: { kind: 'cluster' } }),
    name: field(text(63, DNS_LABEL), { label: 'Name', effect: 'replace', needs: { min: '1.9' } }),
    nodeCount: field(integer(0).optional(), { label: 'Nodes', effect: 'inPlace', default: 1 }),
    minNodeCount: field(integer(0).optional(), {
      label: 'Minimum nodes',
      help: 'Neither you nor the autoscaler can go below it.',
      effect: 'inPlace',
      default: 0,
    }),
    maxNodeCount: field(integer(1).optional(), {
      label: 'Maximum nodes',
      placeholder: 'No limit',
      effect: 'inPlace',
    }),
    flavorId: field(reference().optional(), {
      ...fromCluster('flavor'),
      label: 'Flavor',
      ref: { kind: 'flavor' },
    }),
    imageId: field(reference().optional(), {
      label: 'Image',
      help: 'Left blank, it is the image of the cluster’s template.',
      section: 'Nodes',
      effect: 'replace',
      chosenBy: 'template',
      ref: { kind: 'image' },
    }),
    role: field(text().optional(), {
      label: 'Role',
      help: 'A word of your choice, which pods can select nodes by.',
      section: 'Nodes',
      effect: 'replace',
      default: 'worker',
    }),
    dockerVolumeSize: field(integer(1).optional(), {
      label: 'Container volume',
      section: 'Nodes',
      unit: 'GiB',
      effect: 'replace',
      chosenBy: 'cloud',
    }),
    labels: field(anyMap().optional(), {
      ...fromCluster('allLabels'),
      chosenBy: undefined,
      label: 'Labels',
      unlisted: true,
      help: 'Magnum’s settings for these nodes. They are fixed once the group exists.',
      section: 'Labels',
      widget: 'labels',
    }),
    mergeLabels: field(flag().optional(), {
      label: 'Keep the cluster’s labels',
      unlisted: true,
      help: 'Without this, any label of yours displaces all of the cluster’s.',
      section: 'Labels',
      effect: 'replace',
      default: false,
      startsAs: true,
    }),
    region,
  }),
  options: ['nodesToRemove'],
  rules({ nodeCount = 1, minNodeCount = 0, maxNodeCount = Infinity, role }) {
    const errors: FieldError[] = []
    if (minNodeCount > maxNodeCount)
      errors.push({ path: 'maxNodeCount', message: `Enter at least the minimum, ${minNodeCount}.` })
    else if (nodeCount < minNodeCount)
      errors.push({
        path: 'nodeCount',
        message: `The count, ${nodeCount}, is below the minimum of ${minNodeCount}.`,
      })
    else if (nodeCount > maxNodeCount)
      errors.push({
        path: 'nodeCount',
        message: `The count, ${nodeCount}, is above the maximum of ${maxNodeCount}.`,
      })
    if (role?.toLowerCase() === 'master')
      errors.push({ path: 'role', message: 'A cluster has one control plane. Resize that one instead.' })
    return errors
  },
  outputs: z.object({
    isDefault: output.flag('Made with the cluster'),
    nodeAddresses: output.list('Addresses', { format: 'code' }),
    allLabels: output.map('All labels', { unlisted: true }),
    projectId: output.text('Project', { unlisted: true }),
    createdAt: output.time('Created'),
    updatedAt: output.time('Updated'),
  }),
  hasStatus: true,
  columns: ['clusterId', 'role', 'nodeCount', 'minNodeCount', 'maxNodeCount', 'flavorId'],
})
