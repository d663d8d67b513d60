import { type ComponentProps, useState } from 'react'

import { cx } from '../util/cx.ts'
import { popups } from './popups.ts'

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

const Hint = popups.part((parts) => parts.Hint)

export function Button({ variant, size, disabled, busy, className, onClick, children, ...rest }: Props) {
  const inert = Boolean(disabled || busy)
  const [anchor, setAnchor] = useState<Element>()
  const hide = () => setAnchor(undefined)
  if (anchor && !disabled) hide()
  return (
    <button
      type="button"
      aria-disabled={inert || undefined}
      className={cx(buttonClass(inert ? 'off' : variant, size), className)}
      onClick={inert ? (event) => event.preventDefault() : onClick}
      {...(disabled && {
        'aria-description': disabled,
        onPointerEnter: ({ currentTarget }) => setAnchor(currentTarget),
        onFocus: ({ currentTarget }) => setAnchor(currentTarget),
        onPointerLeave: hide,
        onBlur: hide,
      })}
      {...rest}
    >
      {children}
      {disabled && anchor && <Hint anchor={anchor} text={disabled} onClose={hide} />}
    </button>
  )
}
