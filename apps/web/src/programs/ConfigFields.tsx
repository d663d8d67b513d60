import type { FieldError } from '@sextant/resources'

import { FreeText } from '../forms/widgets/FreeText.tsx'
import { Card } from '../ui/Card.tsx'
import { Labelled } from '../ui/Labelled.tsx'
import { type Setting, settingOf } from './settings.ts'

interface Props {
  settings: Setting[]
  typed: Map<string, string>
  errors: FieldError[]
  onChange: (typed: Map<string, string>) => void
}

function placeholderOf({ secret, fallback }: Setting): string | undefined {
  if (fallback === undefined) return undefined
  return secret ? 'The program’s default' : `Default: ${fallback || 'empty'}`
}

export function ConfigFields({ settings, typed, errors, onChange }: Props) {
  if (settings.length === 0) return null
  return (
    <Card title="Config">
      <div className="space-y-4 p-4 wrap-anywhere">
        {settings.map((setting) => (
          <Labelled
            key={setting.name}
            label={setting.name}
            aside={setting.secret && <span className="shrink-0 text-xs text-muted">Secret</span>}
            error={errors.find((error) => settingOf(error) === setting.name)?.message}
          >
            {(control) => (
              <FreeText
                type={setting.json ? 'json' : 'string'}
                control={control}
                masked={setting.secret}
                placeholder={placeholderOf(setting)}
                value={typed.get(setting.name) ?? ''}
                onChange={(text) => onChange(new Map(typed).set(setting.name, text))}
              />
            )}
          </Labelled>
        ))}
      </div>
    </Card>
  )
}
