import { explainLabels, type Field } from '@sextant/resources'

import type { Subject } from '../pages/detail/extras/Extras.tsx'
import { Card } from '../ui/Card.tsx'
import { useInherited } from '../values/use-inherited.ts'
import { LabelList } from './LabelList.tsx'
import { textsOf } from './texts.ts'

/** The labels in force, each with where it comes from. */
export function LabelsCard({ kind, resource, field }: Subject & { field: Field }) {
  const inherited = useInherited(kind.inputFields, field, resource.inputs[field.inherits?.via ?? ''])
  const labels = explainLabels(textsOf(inherited?.value), textsOf(resource.outputs.allLabels))
  const against = inherited && labels.length > 0 && (
    <span className="text-xs text-muted">Compared with the {inherited.from}</span>
  )
  return (
    <Card title={field.label} aside={against}>
      <div className="px-4 py-2">
        {labels.length > 0 ? (
          <LabelList labels={labels} bare={!inherited} />
        ) : (
          <p className="py-1.5 text-muted">None, so Magnum’s defaults apply.</p>
        )}
      </div>
    </Card>
  )
}
