/** The resource types that live in Heat alone. */
import { createHash } from 'node:crypto'

import { later, type Made, type ResourceType } from './resource-type.ts'
import { dictOf, isTrue, refuse } from './values.ts'

export const GROUP = 'OS::Heat::ResourceGroup'
export const NONE = 'OS::Heat::None'

const LONGEST_STRING = 512

const randomString = ({ id, properties }: Made) =>
  createHash('shake256', { outputLength: LONGEST_STRING })
    .update(id)
    .digest('base64')
    .replaceAll(/[+/]/g, 'x')
    .slice(0, Number(properties.length ?? 32))

export const heatTypes: Record<string, ResourceType> = {
  [NONE]: {},
  [GROUP]: { inPlace: ['count', 'resource_def', 'index_var'], required: ['resource_def'] },
  'OS::Heat::Value': {
    inPlace: ['value', 'type'],
    required: ['value'],
    attributes: { value: (_agent, { properties }) => properties.value },
  },
  'OS::Heat::RandomString': {
    replacing: ['length', 'salt'],
    attributes: { value: (_agent, resource) => randomString(resource) },
  },
  'OS::Heat::TestResource': {
    inPlace: ['value', 'fail', 'update_replace', 'wait_secs', 'action_wait_secs'],
    replacing: ['update_replace_value'],
    isReplacedBy: (changed, { update_replace }) => isTrue(update_replace) && changed.includes('value'),
    // Real seconds at any pace, since the wait is there to give someone time to act.
    busyUntil(agent, { name, action, properties, changed, updatedAt }) {
      const waits =
        action === 'UPDATE' ? changed?.includes('value') : action === 'CREATE' || action === 'DELETE'
      const seconds = dictOf(properties.action_wait_secs)[action.toLowerCase()] ?? properties.wait_secs
      const due = waits ? later(agent, updatedAt + Number(seconds) * 1000) : undefined
      if (due === undefined && (action === 'CREATE' || action === 'UPDATE') && isTrue(properties.fail))
        refuse(`Test Resource failed ${name}`, 'ValueError')
      return due
    },
    attributes: { output: (_agent, { properties }) => properties.value ?? 'test_string' },
  },
}
