import { Tooltip } from '@base-ui/react/tooltip'
import type { ComponentProps } from 'react'

import { cx } from '../util/cx.ts'

const VARIANTS = {
  primary: 'bg-accent-fill text-white hover:brightness-90',
  danger: 'bg-bad-fill text-white hover:brightness-90',
  plain: 'border border-edge bg-raised hover:bg-hover',
  quiet: 'text-muted hover:bg-hover hover:text-ink data-popup-open:bg-hover',
  off: 'cursor-not-allowed border bg-hover text-muted',
}
const SIZES = { normal: 'h-8 px-3', small: 'h-7 px-2', icon: 'size-8', smallIcon: 'size-6' }

type Variant = keyof typeof VARIANTS
type Size = keyof typeof SIZES

export function buttonClass(variant: Variant = 'plain', size: Size = 'normal'): string {
  return cx(
    'inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap',
    VARIANTS[variant],
    SIZES[size],
  )
}

interface Props extends Omit<ComponentProps<'button'>, 'disabled'> {
  variant?: Variant
  size?: Size
  /** Why it cannot be used. It stays focusable, so that the keyboard reaches the reason too. */
  disabled?: string
  busy?: boolean
}

export function Button({ variant, size, disabled, busy, className, onClick, ...rest }: Props) {
  const inert = Boolean(disabled || busy)
  return (
    <Tooltip.Root disabled={!disabled}>
      <Tooltip.Trigger
        type="button"
        delay={150}
        closeOnClick={false}
        aria-disabled={inert || undefined}
        aria-description={disabled}
        className={cx(buttonClass(inert ? 'off' : variant, size), className)}
        onClick={inert ? (event) => event.preventDefault() : onClick}
        {...rest}
      />
      <Tooltip.Portal>
        <Tooltip.Positioner sideOffset={6} className="z-30">
          <Tooltip.Popup role="tooltip" aria-hidden className="popup max-w-64 px-2.5 py-1.5 text-xs">
            {disabled}
          </Tooltip.Popup>
        </Tooltip.Positioner>
      </Tooltip.Portal>
    </Tooltip.Root>
  )
}
