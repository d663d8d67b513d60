/** The templates of the seeded stacks. */

const SEARCH = `heat_template_version: 2021-04-16
description: The shop's product search, on a network of its own.
parameter_groups:
  - { label: Capacity, description: How much it can index, parameters: [node_count, flavor, index_size] }
  - { label: Software, parameters: [image, languages] }
  - { label: Access, parameters: [cidr, admin_password] }
parameters:
  node_count:
    type: number
    label: Nodes
    default: 2
    constraints: [{ range: { min: 1, max: 5 }, description: Between one and five nodes. }]
  flavor: { type: string, label: Flavor, default: m1.medium, constraints: [custom_constraint: nova.flavor] }
  index_size: { type: number, label: Index size, description: GiB on each node, default: 100 }
  image: { type: string, label: Image, default: ubuntu-22.04, constraints: [custom_constraint: glance.image] }
  languages: { type: comma_delimited_list, label: Languages, default: 'en,de,fr' }
  cidr: { type: string, label: Address range, default: 10.13.0.0/24, immutable: true }
  admin_password:
    type: string
    label: Admin password
    hidden: true
    constraints: [{ length: { min: 12 }, description: At least twelve characters. }]
resources:
  network: { type: OS::Neutron::Net, properties: { name: search } }
  subnet:
    type: OS::Neutron::Subnet
    properties: { name: search, network: { get_resource: network }, cidr: { get_param: cidr } }
  firewall:
    type: OS::Neutron::SecurityGroup
    properties:
      name: search
      description: Queries from the application network
      rules: [{ protocol: tcp, port_range_min: 9200, port_range_max: 9200, remote_ip_prefix: 10.10.0.0/16 }]
  join_token: { type: OS::Heat::RandomString, properties: { length: 24 } }
  nodes:
    type: OS::Heat::ResourceGroup
    properties:
      count: { get_param: node_count }
      resource_def:
        type: node.yaml
        properties:
          name: search-%index%
          flavor: { get_param: flavor }
          image: { get_param: image }
          index_size: { get_param: index_size }
          subnet: { get_resource: subnet }
          firewall: { get_resource: firewall }
          setup:
            str_replace:
              template: { get_file: setup.sh }
              params:
                $TOKEN: { get_attr: [join_token, value] }
                $PASSWORD: { get_param: admin_password }
                $LANGUAGES: { list_join: [',', { get_param: languages }] }
  endpoint:
    type: OS::Heat::Value
    properties:
      value: { list_join: ['', ['https://', { get_attr: [nodes, resource.0.address] }, ':9200']] }
outputs:
  endpoint: { description: Where to send queries, value: { get_attr: [endpoint, value] } }
  addresses: { description: The address of each node, value: { get_attr: [nodes, address] } }
`

const NODE = `heat_template_version: 2021-04-16
description: One search node, with a volume for its index.
parameters:
  name: { type: string }
  flavor: { type: string }
  image: { type: string }
  index_size: { type: number }
  subnet: { type: string }
  firewall: { type: string }
  setup: { type: string, hidden: true }
resources:
  server:
    type: OS::Nova::Server
    properties:
      name: { get_param: name }
      flavor: { get_param: flavor }
      image: { get_param: image }
      networks: [subnet: { get_param: subnet }]
      security_groups: [default, get_param: firewall]
      user_data_format: RAW
      user_data: { get_param: setup }
  index:
    type: OS::Cinder::Volume
    properties:
      name: { list_join: ['-', [{ get_param: name }, index]] }
      size: { get_param: index_size }
  attachment:
    type: OS::Cinder::VolumeAttachment
    properties: { instance_uuid: { get_resource: server }, volume_id: { get_resource: index } }
outputs:
  address: { value: { get_attr: [server, first_address] } }
`

const SETUP = `#!/bin/sh
set -eu
search-setup --data /dev/sdb --join '$TOKEN' --admin-password '$PASSWORD' --languages '$LANGUAGES'
`

export const search = {
  template: SEARCH,
  files: { 'node.yaml': NODE, 'setup.sh': SETUP },
  parameters: { flavor: 'm1.large', admin_password: 'needle-in-a-haystack' },
}

export const reports = {
  template: `heat_template_version: 2021-04-16
description: Workers that render the nightly reports.
resources:
  queue_name: { type: OS::Heat::RandomString, properties: { length: 12 } }
  workers:
    type: OS::Heat::ResourceGroup
    properties:
      count: 1
      resource_def: { type: worker.yaml, properties: { queue: { get_attr: [queue_name, value] } } }
  schedule: { type: OS::Heat::Value, depends_on: workers, properties: { value: 30 2 * * * } }
`,
  files: {
    'worker.yaml': `heat_template_version: 2021-04-16
parameters:
  queue: { type: string }
resources:
  settings: { type: OS::Heat::Value, properties: { value: { get_param: queue } } }
  smoke_test: { type: OS::Heat::TestResource, depends_on: settings, properties: { fail: true } }
`,
  },
}

export const cluster = {
  template: `heat_template_version: 2021-04-16
description: A Kubernetes cluster, made by Magnum.
parameters:
  number_of_minions: { type: number, default: 2 }
resources:
  kube_masters: { type: OS::Heat::ResourceGroup, properties: { resource_def: { type: OS::Heat::None } } }
  kube_minions:
    type: OS::Heat::ResourceGroup
    depends_on: kube_masters
    properties: { count: { get_param: number_of_minions }, resource_def: { type: OS::Heat::None } }
`,
}
