import type { Flavor, Host, KeyPair, QuotaSet, Server, ServerGroup } from './compute/model.ts'
import type { Cluster, ClusterTemplate, NodeGroup } from './container-infra/model.ts'
import type { Transition } from './frame/clock.ts'
import type { Service } from './frame/service.ts'
import { Table } from './frame/table.ts'
import type { ApplicationCredential, Grant, Project, Token, User } from './identity/model.ts'
import type { Image } from './image/model.ts'
import type { FloatingIp, Network, Port, Router, Rule, SecurityGroup, Subnet } from './network/model.ts'
import type { Stack, StackEvent } from './orchestration/model.ts'
import type { Snapshot, Volume } from './volume/model.ts'

export function createTables() {
  return {
    transitions: new Table<Transition>(),
    projects: new Table<Project>(),
    users: new Table<User>(),
    grants: new Table<Grant>(),
    tokens: new Table<Token>(),
    applicationCredentials: new Table<ApplicationCredential>(),
    flavors: new Table<Flavor>(),
    hosts: new Table<Host>(),
    keyPairs: new Table<KeyPair>(),
    servers: new Table<Server>(),
    serverGroups: new Table<ServerGroup>(),
    quotaSets: new Table<QuotaSet>(),
    images: new Table<Image>(),
    networks: new Table<Network>(),
    subnets: new Table<Subnet>(),
    ports: new Table<Port>(),
    securityGroups: new Table<SecurityGroup>(),
    securityGroupRules: new Table<Rule>(),
    routers: new Table<Router>(),
    networkQuotas: new Table<QuotaSet>(),
    floatingIps: new Table<FloatingIp>(),
    volumes: new Table<Volume>(),
    snapshots: new Table<Snapshot>(),
    clusterTemplates: new Table<ClusterTemplate>(),
    clusters: new Table<Cluster>(),
    nodeGroups: new Table<NodeGroup>(),
    stacks: new Table<Stack>(),
    stackEvents: new Table<StackEvent>(),
  }
}

/** All that is stored. Rows are plain JSON and hold no URLs, so that they outlive the port. */
export type Tables = ReturnType<typeof createTables>

export interface Cloud extends Tables {
  origin: string
  catalog: Service[]
  pace: number
  /** The minor part: 100 for 2.100. */
  novaMaxVersion: number
  tokenLifetimeSeconds: number
}
