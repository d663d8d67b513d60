/** Labels that Magnum's drivers read, the most wanted first. Each driver ignores those that it does not know. */
export const WELL_KNOWN_LABELS = new Map(
  Object.entries({
    kube_tag: { example: 'v1.31.4', help: 'The Kubernetes version. The image must support it.' },
    auto_scaling_enabled: { example: 'true', help: 'Adds and removes workers as pods need them.' },
    auto_healing_enabled: { example: 'true', help: 'Replaces nodes that stop answering.' },
    availability_zone: { example: 'nova', help: 'The zone in which the nodes start.' },
    boot_volume_size: { example: '40', help: 'Boots each node from a volume of this many GiB.' },
    boot_volume_type: { example: 'ssd', help: 'The volume type of those boot volumes.' },
    min_node_count: { example: '1', help: 'The fewest workers that the autoscaler leaves.' },
    max_node_count: { example: '10', help: 'The most workers that the autoscaler makes.' },
    etcd_volume_size: { example: '10', help: 'Keeps etcd’s data on a volume of this many GiB.' },
    etcd_volume_type: { example: 'ssd', help: 'The volume type for etcd’s data.' },
    ingress_controller: { example: 'octavia', help: 'The ingress controller to install.' },
    monitoring_enabled: { example: 'true', help: 'Installs Prometheus and Grafana.' },
    kube_dashboard_enabled: { example: 'false', help: 'Installs the Kubernetes dashboard.' },
    cloud_provider_enabled: { example: 'true', help: 'Lets Kubernetes make load balancers and volumes.' },
    cinder_csi_enabled: { example: 'true', help: 'Backs persistent volumes with Cinder.' },
    keystone_auth_enabled: { example: 'true', help: 'Lets people reach the API with a Keystone token.' },
    octavia_provider: { example: 'ovn', help: 'The Octavia provider behind the load balancers.' },
    master_lb_floating_ip_enabled: { example: 'true', help: 'Gives the API’s load balancer a floating IP.' },
    fixed_subnet_cidr: { example: '10.0.0.0/24', help: 'The range of a network that Magnum makes.' },
    container_infra_prefix: {
      example: 'registry.example/k8s/',
      help: 'Pulls system images from this mirror.',
    },
  }),
)
