import type { Field } from '@sextant/resources'
import { X } from 'lucide-react'
import { useId, useState } from 'react'
import { type FieldError, get, useFormState } from 'react-hook-form'

import { Button } from '../../ui/Button.tsx'
import { Picker } from './Picker.tsx'
import { type Peer, peerOf, PEERS, PENDING, PROTOCOLS, type RuleRow } from './rule-rows.ts'

interface Props {
  label: string
  /** From, or To. */
  way: string
  fields: Field[]
  name: string
  rule: RuleRow
  onChange: (changed: Partial<RuleRow>) => void
  onRemove: () => void
}

export function RuleLine({ label, way, fields, name, rule, onChange, onRemove }: Props) {
  const id = useId()
  const errors: Partial<Record<string, FieldError>> = get(useFormState().errors, name) ?? {}
  const [isOther, setOther] = useState(!Object.hasOwn(PROTOCOLS, rule.ipProtocol))
  const isIcmp = rule.ipProtocol === 'icmp'
  const peer = peerOf(rule)
  const groupField = fields.find((field) => field.name === 'fromGroupId')
  const state = (key: string) => ({ 'aria-invalid': key in errors, 'aria-describedby': `${id}-errors` })

  /** `blank` is what the control holds when it is emptied. */
  const input = (
    key: Exclude<keyof RuleRow, 'self'>,
    title: string,
    hint: string,
    width: string,
    blank = '',
  ) => (
    <input
      {...state(key)}
      aria-label={title}
      placeholder={hint}
      spellCheck={false}
      autoComplete="off"
      className={`control px-2 tabular-nums ${width}`}
      value={rule[key] === '-1' ? '' : rule[key].trimStart()}
      onChange={({ target }) => onChange({ [key]: target.value || blank })}
    />
  )

  return (
    <fieldset aria-label={label} className="min-w-0 border-t p-2">
      <div className="flex gap-1">
        <div className="flex min-w-0 grow flex-wrap items-center gap-1.5">
          <div className="flex min-w-54 items-center gap-1.5">
            <select
              aria-label="Protocol"
              className="control w-19 px-1"
              value={isOther ? '' : rule.ipProtocol}
              onChange={({ target }) => {
                setOther(target.value === '')
                // An ICMP type is no port, but a port suits TCP and UDP alike.
                const keepsPorts = [rule.ipProtocol, target.value].every((each) =>
                  ['tcp', 'udp'].includes(each),
                )
                onChange({ ipProtocol: target.value, ...(!keepsPorts && { fromPort: '', toPort: '' }) })
              }}
            >
              {Object.entries(PROTOCOLS).map(([protocol, title]) => (
                <option key={protocol} value={protocol}>
                  {title}
                </option>
              ))}
              <option value="">Other</option>
            </select>
            {isOther && input('ipProtocol', 'Protocol name or number', 'gre', 'w-16')}
            {rule.ipProtocol !== 'any' && (
              <>
                {isIcmp
                  ? input('fromPort', 'ICMP type', 'Type', 'w-16')
                  : input('fromPort', 'First port', rule.fromPort ? 'Port' : 'All', 'w-16')}
                {isIcmp
                  ? input('toPort', 'ICMP code', 'Code', 'w-16')
                  : input('toPort', 'Last port', 'up to', 'w-16')}
              </>
            )}
          </div>
          <div className="flex min-w-0 grow basis-64 items-center gap-1.5">
            <select
              aria-label={way}
              className="control w-35 shrink-0 px-1"
              value={peer}
              onChange={({ target }) => onChange(PEERS[target.value as Peer].values)}
            >
              {Object.entries(PEERS).map(([key, each]) => (
                <option key={key} value={key}>
                  {each.label}
                </option>
              ))}
            </select>
            {peer === 'self' || peer === 'group' || peer === 'addressGroup' ? (
              <select
                aria-label="IP version"
                className="control w-17 px-1"
                value={rule.ethertype}
                onChange={({ target }) => onChange({ ethertype: target.value })}
              >
                <option>IPv4</option>
                <option>IPv6</option>
              </select>
            ) : (
              input('cidr', 'Address range', '10.0.0.0/24', 'code', PENDING)
            )}
          </div>
          {peer === 'addressGroup' &&
            input('addressGroupId', 'Address group', 'The ID of the address group', '', PENDING)}
          {peer === 'group' && groupField && (
            <div className="grid w-full grid-cols-1 items-center gap-x-1.5 sm:grid-cols-[13.5rem_minmax(0,1fr)]">
              <span id={`${id}-label`} className="pr-1 text-xs leading-5 text-muted sm:text-right">
                {groupField.label}
              </span>
              <Picker
                field={{ ...groupField, required: true }}
                name={`${name}.fromGroupId`}
                value={rule.fromGroupId.trim()}
                onChange={(group) => onChange({ fromGroupId: group || PENDING })}
                control={{ id, 'aria-labelledby': `${id}-label`, ...state('fromGroupId') }}
              />
            </div>
          )}
        </div>
        <Button variant="quiet" size="icon" aria-label={`Remove ${label.toLowerCase()}`} onClick={onRemove}>
          <X className="size-3.5" />
        </Button>
      </div>
      <div id={`${id}-errors`} className="text-xs font-medium wrap-anywhere text-bad *:mt-1.5">
        {fields.map(
          (field) =>
            errors[field.name] && (
              <p key={field.name}>
                {field.label}: {errors[field.name]?.message}
              </p>
            ),
        )}
      </div>
    </fieldset>
  )
}
