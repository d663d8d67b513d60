import { Menu as Base } from '@base-ui/react/menu'
import { Check, ChevronRight } from 'lucide-react'
import { type ReactNode, useId, useRef, useState } from 'react'

import { cx } from '../util/cx.ts'
import type { Choice, Command, MenuProps } from './Menu.tsx'

const POPUP = 'popup max-h-(--available-height) max-w-72 min-w-52 overflow-y-auto p-1 whitespace-normal'

export function MenuPopup({ label, trigger, className, align = 'end', children, ref }: MenuProps) {
  const spot = useRef<HTMLDivElement>(null)
  const [open, setOpen] = useState(false)
  return (
    <Base.Root modal={false} open={open} onOpenChange={setOpen}>
      <Base.Trigger ref={ref} aria-label={label} className={className}>
        {trigger}
      </Base.Trigger>
      <div ref={spot} />
      <Base.Portal container={spot} className="contents">
        <Base.Positioner positionMethod="fixed" sideOffset={4} align={align} className="z-20">
          <Base.Popup onKeyDown={({ key }) => key === 'Tab' && setOpen(false)} className={POPUP}>
            {children}
          </Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  )
}

export function MenuItem({ label, icon: Icon, disabled, danger, run, quiet }: Command & { quiet?: boolean }) {
  const reason = useId()
  return (
    <Base.Item
      aria-label={label}
      aria-describedby={disabled && reason}
      disabled={Boolean(disabled)}
      onClick={run}
      className={cx('option', danger && !disabled && 'text-bad')}
    >
      {Icon ? <Icon className={cx(!danger && 'text-muted')} /> : <span className="w-4 shrink-0" />}
      <span className="min-w-0 grow truncate">{label}</span>
      {disabled && (
        <span id={reason} className={quiet ? 'sr-only' : 'max-w-36 pl-3 text-right text-xs'}>
          {disabled}
        </span>
      )}
    </Base.Item>
  )
}

export function Submenu({ label, children }: { label: string; children: ReactNode }) {
  return (
    <Base.SubmenuRoot>
      <Base.SubmenuTrigger className="option data-popup-open:bg-hover">
        <span className="grow pl-6">{label}</span>
        <ChevronRight className="text-muted" />
      </Base.SubmenuTrigger>
      <Base.Portal className="contents">
        <Base.Positioner positionMethod="fixed" alignOffset={-5} sideOffset={2} className="z-20">
          <Base.Popup className={POPUP}>{children}</Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.SubmenuRoot>
  )
}

export function MenuSeparator() {
  return <Base.Separator className="-mx-1 my-1 border-t" />
}

export function MenuGroup({ label, children }: { label: ReactNode; children: ReactNode }) {
  return (
    <Base.Group>
      <Base.GroupLabel className="eyebrow px-2 py-1.5">{label}</Base.GroupLabel>
      {children}
    </Base.Group>
  )
}

export function MenuChoices({ label, choices }: { label: string; choices: Choice[] }) {
  return (
    <MenuGroup label={label}>
      <Base.RadioGroup value={choices.find((each) => each.current)?.id ?? null}>
        {choices.map(({ id, name, current, run }) => (
          <Base.RadioItem
            key={id}
            value={id}
            closeOnClick
            onClick={current ? undefined : run}
            className="option"
          >
            <span className="grow truncate">{name}</span>
            {current && <Check className="text-accent" />}
          </Base.RadioItem>
        ))}
      </Base.RadioGroup>
    </MenuGroup>
  )
}
