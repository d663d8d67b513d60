/** Neutron's rows keep their wire names, since lists filter on any of them. */
export interface Owned {
  id: string
  project_id: string
  description: string
  createdAt: number
  tags?: string[]
}

export interface Network extends Owned {
  name: string
  shared: boolean
  'router:external': boolean
  admin_state_up?: boolean
  mtu?: number
  port_security_enabled?: boolean
}

export interface Subnet extends Owned {
  name: string
  network_id: string
  cidr: string
  enable_dhcp: boolean
  dns_nameservers: string[]
  /** Left out, these two follow from the range. */
  gateway_ip?: string | null
  allocation_pools?: { start: string; end: string }[]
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
  admin_state_up?: boolean
  port_security_enabled?: boolean
  allowed_address_pairs?: { ip_address: string; mac_address: string }[]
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
  admin_state_up?: boolean
  gateway: { network_id: string; enable_snat?: boolean; external_fixed_ips: FixedIp[] } | null
}
