import type { ResourceList } from '@sextant/resources'

import { Notice, RequestId } from '../../ui/Notice.tsx'
import { Time } from '../../ui/Time.tsx'

export function StaleNotice({ list: { stale, asOf } }: { list: ResourceList }) {
  if (!stale) return null
  return (
    <Notice
      tone="warning"
      announce="status"
      title={
        <>
          This may be out of date: last read <Time value={asOf} />
        </>
      }
    >
      <p>{stale.detail}</p>
      {stale.requestId && <RequestId id={stale.requestId} />}
    </Notice>
  )
}
