import { Code } from 'lucide-react'
import type { ComponentProps } from 'react'

import { Button } from '../ui/Button.tsx'

export function CodeButton(props: ComponentProps<typeof Button>) {
  return (
    <Button variant="quiet" {...props}>
      <Code />
      <span className="max-sm:sr-only">Show as code</span>
    </Button>
  )
}
