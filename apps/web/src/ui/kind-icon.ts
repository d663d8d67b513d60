import type { Kind, KindName } from '@sextant/resources'
import {
  Box,
  Boxes,
  Cable,
  Cpu,
  Disc3,
  EthernetPort,
  Gauge,
  Globe,
  Group,
  HardDrive,
  KeyRound,
  Layers,
  LayoutTemplate,
  Link2,
  type LucideIcon,
  Network,
  Plug,
  Router,
  Server,
  Shield,
  UserCheck,
  Waypoints,
} from 'lucide-react'

const ICONS: Partial<Record<string, LucideIcon>> = {
  instance: Server,
  keypair: KeyRound,
  image: Disc3,
  flavor: Cpu,
  cluster: Boxes,
  clusterTemplate: LayoutTemplate,
  stack: Layers,
  network: Network,
  subnet: Waypoints,
  router: Router,
  routerInterface: Cable,
  port: EthernetPort,
  securityGroup: Shield,
  volume: HardDrive,
  serverGroup: Group,
  floatingIp: Globe,
  floatingIpAssociate: Link2,
  interfaceAttach: Cable,
  volumeAttach: Plug,
  flavorAccess: UserCheck,
  quotaSet: Gauge,
} satisfies Partial<Record<KindName, LucideIcon>>

export function iconOf(kind: Kind): LucideIcon {
  return ICONS[kind.name] ?? Box
}
