/** Runs on any cloud: it names no image, flavor or network. */
export const EXAMPLE = `name: web-basics
runtime: yaml

config:
  prefix:
    type: string
    default: web
  visitors:
    type: string
    default: 0.0.0.0/0

resources:
  spread:
    type: openstack:compute:ServerGroup
    properties:
      name: \${prefix}-spread
      policies: soft-anti-affinity

  https:
    type: openstack:compute:SecGroup
    properties:
      name: \${prefix}-https
      description: HTTPS to the servers of \${spread.name}
      rules:
        - ipProtocol: tcp
          fromPort: 443
          toPort: 443
          cidr: \${visitors}
`
