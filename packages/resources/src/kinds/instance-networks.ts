import { z } from 'zod'

import { field } from '../field.ts'
import { flag, ipV4, ipV6, reference } from '../values.ts'

export const nic = z
  .strictObject({
    uuid: field(reference().optional(), {
      label: 'Network',
      ref: { kind: 'network', where: { attachable: true } },
      prompt: true,
    }),
    name: field(reference().optional(), { label: 'Network', nameOf: 'uuid' }),
    fixedIpV4: field(ipV4().optional(), {
      label: 'Fixed IP',
      section: 'More',
      chosenBy: 'cloud',
      format: 'code',
    }),
    fixedIpV6: field(ipV6().optional(), {
      label: 'Fixed IPv6',
      section: 'More',
      chosenBy: 'cloud',
      format: 'code',
    }),
    accessNetwork: field(flag().optional(), {
      label: 'Use for access',
      help: 'Its addresses become the instance’s access addresses.',
      section: 'More',
      effect: 'local',
      default: false,
    }),
    port: field(reference().optional(), {
      label: 'Existing port',
      help: 'Use a port that you made yourself. It keeps its own address and security groups.',
      section: 'More',
      ref: { kind: 'port', where: { attached: false } },
    }),
  })
  .refine((each) => each.uuid ?? each.name ?? each.port, {
    path: ['uuid'],
    error: 'Choose a network or a port.',
  })
