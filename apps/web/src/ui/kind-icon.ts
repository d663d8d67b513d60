import type { Kind, KindName } from '@sextant/resources'
import {
  Box,
  Boxes,
  Cpu,
  Disc3,
  EthernetPort,
  HardDrive,
  KeyRound,
  LayoutTemplate,
  type LucideIcon,
  Network,
  Server,
  Shield,
  Waypoints,
} from 'lucide-react'

const ICONS: Partial<Record<string, LucideIcon>> = {
  instance: Server,
  keypair: KeyRound,
  image: Disc3,
  flavor: Cpu,
  cluster: Boxes,
  clusterTemplate: LayoutTemplate,
  network: Network,
  subnet: Waypoints,
  port: EthernetPort,
  securityGroup: Shield,
  volume: HardDrive,
} satisfies Partial<Record<KindName, LucideIcon>>

export function iconOf(kind: Kind): LucideIcon {
  return ICONS[kind.name] ?? Box
}
