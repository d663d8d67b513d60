import { z } from 'zod'

import { field, type FieldMeta } from '../field.ts'
import { defineKind } from '../kind.ts'
import { integer, reference } from '../values.ts'
import { output, region } from './common.ts'

function limit(label: string, more: Omit<FieldMeta, 'label'> = {}) {
  return field(integer(-1).optional(), { label, effect: 'inPlace', chosenBy: 'cloud', noLimit: -1, ...more })
}

const network = { section: 'Network' }
const more = { section: 'More' }
const files = { section: 'Injected files', needs: { max: '2.56' } }

const usage = z.object({
  name: field(z.string(), { label: 'Name' }),
  label: field(z.string(), { label: 'Label' }),
  unit: output.text('Unit'),
  used: field(z.number(), { label: 'Used' }),
  limit: output.number('Limit'),
})

function used(label: string, outOf: string, unit?: FieldMeta['unit']) {
  return field(z.number().nullable(), { label, outOf, unit, unlisted: true })
}

export const quotaSet = defineKind({
  name: 'quotaSet',
  label: 'quota',
  plural: 'quotas',
  summary: 'A quota is the most that a project may use. Every project has one.',
  service: 'compute',
  provider: { pulumi: 'compute/quotaSetV2:QuotaSetV2', terraform: 'compute_quotaset_v2' },
  owner: 'cloud',
  group: 'Admin',
  adminOnly: true,
  verb: 'Set',
  inputs: z.strictObject({
    projectId: field(reference(), {
      label: 'Project',
      help: 'A limit of -1 means none. One left blank stays as it is.',
      effect: 'replace',
      ref: { kind: 'project' },
    }),
    instances: limit('Instances'),
    cores: limit('vCPUs'),
    ram: limit('Memory', { unit: 'MiB' }),
    floatingIps: limit('Floating IPs', network),
    securityGroups: limit('Security groups', network),
    securityGroupRules: limit('Security group rules', network),
    fixedIps: limit('Fixed IPs', {
      ...network,
      help: 'Nova stores this, but nothing enforces it.',
      needs: { max: '2.35' },
    }),
    keyPairs: limit('Key pairs for each user', more),
    metadataItems: limit('Metadata keys for each instance', more),
    serverGroups: limit('Server groups', more),
    serverGroupMembers: limit('Members of each server group', more),
    injectedFiles: limit('Files for each instance', files),
    injectedFileContentBytes: limit('Size of a file', { ...files, unit: 'bytes' }),
    injectedFilePathBytes: limit('Length of a path', { ...files, unit: 'bytes' }),
    region,
  }),
  outputs: z.object({
    usage: field(z.array(usage), { label: 'In use', format: 'usage' }),
    fullest: field(z.number().nullable(), {
      label: 'Fullest',
      help: 'How much is used of the limit that is nearest to being reached.',
      unit: '%',
      unlisted: true,
    }),
    instancesUsed: used('Instances', 'instances'),
    coresUsed: used('vCPUs', 'cores'),
    ramUsed: used('Memory', 'ram', 'MiB'),
    floatingIpsUsed: used('Floating IPs', 'floatingIps'),
  }),
  columns: ['instancesUsed', 'coresUsed', 'ramUsed', 'floatingIpsUsed', 'fullest'],
})
