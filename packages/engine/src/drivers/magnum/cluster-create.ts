import { kinds } from '@sextant/resources'

import type { Creating, Draft } from '../../driver.ts'
import { invalid } from '../../problem.ts'
import { checkSubnet } from './checks.ts'
import type { Cluster } from './cluster-read.ts'
import { create } from './cluster-steps.ts'
import { labelsOnWire, warnOfDisplaced } from './labels.ts'
import { withIds } from './names.ts'
import { planUsage } from './sizing.ts'

/** Magnum's own clock starts after ours, and its failure says more than our timeout would. */
const GRACE_MINUTES = 10

export function requireBalancer(masterCount = 1, masterLbEnabled?: boolean): void {
  if (masterCount > 1 && masterLbEnabled === false) {
    throw invalid({
      path: 'masterCount',
      message: 'More than one control plane node needs a load balancer for the API.',
    })
  }
}

export async function planCreate({ ctx, inputs, find, afterwards }: Creating<Cluster>): Promise<Draft> {
  const found = await find(kinds.clusterTemplate, inputs.clusterTemplateId)
  const template = found
    ? (await withIds(ctx, kinds.clusterTemplate, found)).inputs
    : await afterwards(kinds.clusterTemplate, inputs.clusterTemplateId)
  const { name, nodeCount = 1, masterCount = 1, createTimeout = 60 } = inputs
  requireBalancer(masterCount, inputs.masterLbEnabled ?? template?.masterLbEnabled)

  const fixedNetwork = inputs.fixedNetwork ?? template?.fixedNetwork
  const fixedSubnet =
    inputs.fixedSubnet ?? (fixedNetwork === template?.fixedNetwork ? template?.fixedSubnet : undefined)
  if (fixedNetwork && !fixedSubnet)
    throw invalid({ path: 'fixedSubnet', message: 'A fixed network needs one of its own subnets.' })
  await checkSubnet(find, { fixedNetwork, fixedSubnet })

  const { usage, warnings } = await planUsage(
    ctx,
    { count: masterCount, flavor: inputs.masterFlavor ?? template?.masterFlavor },
    { count: nodeCount, flavor: inputs.flavor ?? template?.flavor },
  )
  warnings.push(...warnOfDisplaced(template?.labels ?? {}, 'template', inputs))
  if (ctx.connection.token.methods.includes('application_credential')) {
    warnings.push(
      'You signed in with an application credential, and Keystone may refuse it the trust that a cluster needs.',
    )
  }
  const body = {
    name,
    cluster_template_id: inputs.clusterTemplateId,
    node_count: nodeCount,
    master_count: masterCount,
    keypair: inputs.keypair,
    flavor_id: inputs.flavor,
    master_flavor_id: inputs.masterFlavor,
    docker_volume_size: inputs.dockerVolumeSize,
    fixed_network: inputs.fixedNetwork,
    fixed_subnet: inputs.fixedSubnet,
    master_lb_enabled: inputs.masterLbEnabled,
    floating_ip_enabled: inputs.floatingIpEnabled,
    discovery_url: inputs.discoveryUrl,
    create_timeout: createTimeout,
    ...labelsOnWire(inputs),
  }
  const timeoutMs = (createTimeout + GRACE_MINUTES) * 60_000
  return { steps: [create(`Create cluster ${name}`, body, { timeoutMs })], warnings, usage }
}
