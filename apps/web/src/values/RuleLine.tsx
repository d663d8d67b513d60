import { describeRule, isRef, type Rule } from '@sextant/resources'

import { strayName, useReferenced } from './RefName.tsx'

/** A security group rule as a phrase. `names`: those that a plan has recorded. */
export function RuleLine({ rule, names }: { rule: Rule; names?: Record<string, string> }) {
  const { fromGroupId: group = '' } = rule
  const id = typeof group === 'string' ? group : ''
  const recorded = names?.[`securityGroup:${id}`]
  const { row, pending } = useReferenced('securityGroup', recorded ? '' : id)
  const name = isRef(group) ? group.$ref : (recorded ?? row?.name)
  const { traffic, way, peer } = describeRule(
    rule,
    name ? `group ${name}` : pending ? undefined : strayName('securityGroup', id),
  )
  return (
    <span>
      <span className="font-medium">{traffic}</span> <span className="text-muted">{way}</span> {peer}
    </span>
  )
}
