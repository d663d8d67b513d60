import { z } from 'zod'

import { field } from '../field.ts'
import { duration, flag } from '../values.ts'

const option = (label: string, help: string) => field(flag().optional(), { label, help, default: false })
const timeout = (label: string) => field(duration().optional(), { label, default: '30m' })

/** The inputs that steer how Sextant makes, changes and deletes an instance. */
export const lifecycle = {
  stopBeforeDestroy: field(flag().optional(), {
    label: 'Stop before deleting',
    help: 'Lets the guest shut down cleanly.',
    section: 'Lifecycle',
    effect: 'local',
    default: false,
  }),
  forceDelete: field(flag().optional(), {
    label: 'Delete for good',
    help: 'Skips the grace period of clouds that keep deleted instances for a while.',
    section: 'Lifecycle',
    effect: 'local',
    default: false,
  }),
  vendorOptions: field(
    z
      .strictObject({
        ignoreResizeConfirmation: option(
          'The cloud confirms resizes',
          'Wait for it, and send no confirmation.',
        ),
        detachPortsBeforeDestroy: option(
          'Detach ports before deleting',
          'For clouds that would delete your ports along with the instance.',
        ),
        getPasswordData: option('Wait for the Windows password', 'At launch. Needs an RSA key pair.'),
      })
      .optional(),
    { label: 'Vendor options', section: 'Lifecycle', effect: 'local' },
  ),
  timeouts: field(
    z
      .strictObject({ create: timeout('Launch'), update: timeout('Change'), delete: timeout('Delete') })
      .optional(),
    {
      label: 'Timeouts',
      help: 'How long to wait for each step, such as 45m or 1h30m.',
      section: 'Lifecycle',
      effect: 'local',
    },
  ),
}
