import { z } from 'zod'

import { field, type FieldMeta } from '../field.ts'
import { defineKind } from '../kind.ts'
import { flag, integer, ipV4, oneOf, reference, text } from '../values.ts'
import { anyMap, output, region } from './common.ts'

/** Every input can be patched, though only a few while a cluster uses the template. */
const input = <T extends z.ZodType>(schema: T, meta: FieldMeta) =>
  field(schema, { effect: 'inPlace', ...meta })
const toggle = (label: string, section: string, more?: Partial<FieldMeta>) =>
  input(flag().optional(), { label, section, default: false, ...more })
const proxy = (label: string, placeholder: string) =>
  input(text().optional(), { label, placeholder, section: 'Proxies and registries' })

const ADDRESSES = z.refine<string>(
  (value) => value.split(',').every((each) => ipV4().safeParse(each).success),
  'Enter an IPv4 address, or several with commas between them.',
)

export const clusterTemplate = defineKind({
  name: 'clusterTemplate',
  label: 'cluster template',
  plural: 'cluster templates',
  summary: 'A template holds the version, image and defaults that clusters are built from.',
  service: 'containerInfra',
  provider: {
    pulumi: 'containerinfra/clusterTemplate:ClusterTemplate',
    terraform: 'containerinfra_clustertemplate_v1',
  },
  group: 'Kubernetes',
  inputs: z.strictObject({
    name: input(text(), { label: 'Name' }),
    image: input(reference(), {
      label: 'Image',
      help: 'Its os_distro property decides which of Magnum’s drivers builds the clusters.',
      ref: { kind: 'image' },
    }),
    flavor: input(reference().optional(), { label: 'Worker flavor', ref: { kind: 'flavor' } }),
    masterFlavor: input(reference().optional(), { label: 'Control plane flavor', ref: { kind: 'flavor' } }),
    externalNetworkId: input(reference().optional(), {
      label: 'External network',
      chosenBy: 'cloud',
      ref: { kind: 'network', where: { external: true } },
    }),
    labels: input(anyMap().optional(), {
      label: 'Labels',
      help: 'Magnum’s settings, such as kube_tag for the Kubernetes version.',
      widget: 'labels',
    }),

    keypairId: input(reference().optional(), {
      label: 'Key pair',
      help: 'For SSH to the nodes. Whoever makes a cluster needs a key pair of this name, or gives another.',
      section: 'Nodes',
      ref: { kind: 'keypair', by: 'name' },
    }),
    serverType: input(oneOf(['vm', 'bm']).optional(), {
      label: 'Server type',
      help: 'Virtual machines, or bare metal.',
      section: 'Nodes',
      default: 'vm',
    }),
    dockerVolumeSize: input(integer(1).optional(), {
      label: 'Container volume',
      section: 'Nodes',
      unit: 'GiB',
    }),
    dockerStorageDriver: input(text().optional(), {
      label: 'Container storage driver',
      placeholder: 'overlay2',
      section: 'Nodes',
    }),
    volumeDriver: input(oneOf(['cinder']).optional(), { label: 'Volume driver', section: 'Nodes' }),

    networkDriver: input(oneOf(['flannel', 'calico', 'cilium']).optional(), {
      label: 'Network driver',
      section: 'Network',
      chosenBy: 'cloud',
    }),
    fixedNetwork: input(reference().optional(), {
      label: 'Fixed network',
      help: 'Left blank, each cluster gets a network of its own.',
      section: 'Network',
      ref: { kind: 'network' },
    }),
    fixedSubnet: input(reference().optional(), {
      label: 'Fixed subnet',
      section: 'Network',
      ref: { kind: 'subnet' },
      within: { sibling: 'fixedNetwork', field: 'networkId' },
    }),
    dnsNameserver: input(text(255, ADDRESSES).optional(), { label: 'DNS servers', section: 'Network' }),
    apiserverPort: input(integer(1024, 65_535).optional(), { label: 'API port', section: 'Network' }),
    masterLbEnabled: toggle('Load balancer for the API', 'Network'),
    floatingIpEnabled: toggle('Floating IPs for nodes', 'Network', { default: true }),

    httpProxy: proxy('HTTP proxy', 'http://proxy.example:3128'),
    httpsProxy: proxy('HTTPS proxy', 'http://proxy.example:3128'),
    noProxy: proxy('Hosts without a proxy', 'localhost,10.0.0.0/8'),
    insecureRegistry: proxy('Registry without TLS', 'registry.example:5000'),
    registryEnabled: toggle('Private registry in Swift', 'Proxies and registries'),

    coe: input(oneOf(['kubernetes']), { label: 'Orchestrator', section: 'Advanced', startsAs: 'kubernetes' }),
    clusterDistro: input(text().optional(), {
      label: 'Distribution',
      help: 'Left blank, it is the image’s os_distro.',
      section: 'Advanced',
      chosenBy: 'cloud',
    }),
    tlsDisabled: toggle('TLS disabled', 'Advanced', {
      help: 'Anyone who can reach a cluster’s API then controls it.',
    }),
    public: toggle('Public', 'Advanced', {
      help: 'Every project can use it. Usually for administrators only.',
    }),
    hidden: toggle('Hidden', 'Advanced', {
      help: 'Left out of other projects’ lists. Usually for administrators only.',
    }),
    region,
  }),
  rules: ({ dockerStorageDriver, dockerVolumeSize = 0 }) =>
    dockerStorageDriver === 'devicemapper' && dockerVolumeSize < 3
      ? [{ path: 'dockerVolumeSize', message: 'The devicemapper driver needs 3 GiB or more.' }]
      : [],
  outputs: z.object({
    version: output.text('Version'),
    projectId: output.text('Project', { unlisted: true }),
    userId: output.text('Made by', { unlisted: true }),
    createdAt: output.time('Created'),
    updatedAt: output.time('Updated'),
  }),
  columns: ['version', 'image', 'flavor', 'networkDriver', 'public'],
  related: [{ title: 'Clusters', kind: 'cluster', field: 'clusterTemplateId' }],
  copyable: true,
})
