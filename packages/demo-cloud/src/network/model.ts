/** Neutron's rows keep their wire names, since lists filter on any of them. */
export interface Owned {
  id: string
  project_id: string
  description: string
  createdAt: number
}

export interface Network extends Owned {
  name: string
  shared: boolean
  'router:external': boolean
}

export interface Subnet extends Owned {
  name: string
  network_id: string
  cidr: string
  enable_dhcp: boolean
  dns_nameservers: string[]
  ipv6_ra_mode?: string | null
  ipv6_address_mode?: string | null
}

export interface FixedIp {
  subnet_id: string
  ip_address: string
}

export interface Port extends Owned {
  name: string
  network_id: string
  mac_address: string
  fixed_ips: FixedIp[]
  security_groups: string[]
  device_id: string
  device_owner: string
  /** Nova deletes the ports that it made, and only unplugs the others. */
  madeByNova: boolean
}

export interface Rule extends Owned {
  security_group_id: string
  direction: 'ingress' | 'egress'
  ethertype: 'IPv4' | 'IPv6'
  protocol: string | null
  port_range_min: number | null
  port_range_max: number | null
  remote_ip_prefix: string | null
  remote_group_id: string | null
}

export interface SecurityGroup extends Owned {
  name: string
}

export interface FloatingIp extends Owned {
  floating_network_id: string
  floating_ip_address: string
  port_id: string | null
  fixed_ip_address: string | null
  router_id: string | null
}

export interface Router extends Owned {
  name: string
  gateway: { network_id: string; external_fixed_ips: FixedIp[] } | null
}
