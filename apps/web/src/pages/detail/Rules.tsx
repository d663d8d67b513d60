import type { Rule } from '@sextant/resources'

import { Card } from '../../ui/Card.tsx'
import { RuleLine } from '../../values/RuleLine.tsx'

const DIRECTIONS = [
  { direction: 'ingress', title: 'Ingress', none: 'This group lets nothing in.' },
  { direction: 'egress', title: 'Egress', none: 'This group lets nothing out.' },
]

export function Rules({ rules }: { rules: Rule[] }) {
  return (
    <div className="grid auto-cols-fr gap-4 xl:grid-flow-col">
      {DIRECTIONS.map(({ direction, title, none }) => {
        const own = rules.filter((rule) => (rule.direction ?? 'ingress') === direction)
        return (
          <Card key={direction} title={title}>
            {own.length === 0 ? (
              <p className="px-4 py-2.5 text-muted">{none}</p>
            ) : (
              <ul className="divide-y">
                {own.map((rule, index) => (
                  <li key={index} className="px-4 py-2.5 wrap-anywhere">
                    <RuleLine rule={rule} />
                  </li>
                ))}
              </ul>
            )}
          </Card>
        )
      })}
    </div>
  )
}
