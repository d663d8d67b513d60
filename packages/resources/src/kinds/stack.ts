import { z } from 'zod'

import { field } from '../field.ts'
import { type Action, defineKind, type FieldError } from '../kind.ts'
import { flag, integer, list, text, verbatim } from '../values.ts'
import { output, region } from './common.ts'

/** In place of a parameter's value: go back to what the environment or the template gives. */
export const DEFAULT = { $default: true } as const

const mask = z.strictObject({ $secret: z.literal(true) })
const path = z.string().min(1, 'A file needs a name.').max(1024)
const content = z.string('Enter the file’s text.')

const templateOpts = z.strictObject({
  Bin: field(verbatim().optional(), { label: 'Template', format: 'code' }),
  URL: field(
    text(
      2048,
      z.regex(/^https?:\/\/\S+$/i, 'Enter an address that starts with https:// or http://.'),
    ).optional(),
    {
      label: 'Template URL',
      help: 'Heat fetches it. Bin wins.',
    },
  ),
  Files: field(z.record(path, content).optional(), {
    label: 'Files',
    help: 'The text of nested templates and of get_file, by their paths from the template’s folder.',
  }),
})

const environmentOpts = z.strictObject({
  Bin: field(z.union([verbatim(), mask], 'Enter text.').optional(), { label: 'Environment', format: 'code' }),
  URL: field(text(2048).optional(), {
    label: 'Environment URL',
    help: 'Refused: Heat fetches no environments.',
  }),
  Files: field(z.record(path, z.union([content, mask], 'Enter the file’s text.')).optional(), {
    label: 'Files',
  }),
  Paths: field(list(text(1024), 20).optional(), {
    label: 'Environment files',
    help: 'Those of Files that are environments. Later ones win, and Bin comes last.',
  }),
})

const AT_REST = ['CREATE', 'UPDATE', 'ROLLBACK', 'RESUME', 'CHECK', 'ADOPT', 'SNAPSHOT', 'RESTORE'].flatMap(
  (action) => [`${action}_COMPLETE`, `${action}_FAILED`],
)

const actions: Record<string, Action> = {
  check: { label: 'Check', from: AT_REST },
  suspend: {
    label: 'Suspend',
    from: [...AT_REST.filter((status) => status.endsWith('_COMPLETE')), 'SUSPEND_FAILED'],
    caution: 'Its instances are frozen until you resume it.',
  },
  resume: {
    label: 'Resume',
    reverses: 'suspend',
    from: ['SUSPEND_COMPLETE', 'SUSPEND_FAILED', 'RESUME_FAILED'],
  },
  cancelUpdate: {
    label: 'Cancel update',
    title: 'Cancel the update of',
    from: ['UPDATE_IN_PROGRESS'],
    menu: 'whenDue',
    interrupts: true,
    caution: 'Heat rolls the stack back. What it has already replaced or deleted comes back empty.',
  },
}

export const stack = defineKind({
  name: 'stack',
  label: 'stack',
  plural: 'stacks',
  summary: 'A stack is a set of resources that Heat makes, changes and deletes together, from a template.',
  service: 'orchestration',
  provider: { pulumi: 'orchestration/stackV1:StackV1', terraform: 'orchestration_stack_v1' },
  group: 'Orchestration',
  inputs: z.strictObject({
    name: field(
      text(255, z.regex(/^[a-z][\w.-]*$/i, 'Start with a letter, then use letters, digits and _ . - only.')),
      {
        label: 'Name',
        effect: 'replace',
      },
    ),
    templateOpts: field(templateOpts, {
      label: 'Template',
      effect: 'inPlace',
      exact: true,
      unlisted: true,
      format: 'source',
    }),
    environmentOpts: field(environmentOpts.optional(), {
      label: 'Environment',
      help: 'A text that gives a hidden parameter its value is a secret.',
      effect: 'inPlace',
      exact: true,
      unlisted: true,
      format: 'source',
    }),
    parameters: field(z.record(z.string().min(1), z.unknown(), 'Enter names and their values.').optional(), {
      label: 'Parameters',
      help: 'In an update, one that is left out keeps its value, and {"$default":true} resets one.',
      effect: 'inPlace',
      opaque: true,
      unlisted: true,
    }),
    disableRollback: field(flag().optional(), {
      label: 'Keep what was made after a failure',
      help: 'Without this, Heat undoes a failed change.',
      section: 'More',
      effect: 'inPlace',
      default: true,
    }),
    timeout: field(integer(1, 10_080).optional(), {
      label: 'Time limit',
      section: 'More',
      unit: 'minutes',
      effect: 'inPlace',
      default: 60,
    }),
    tags: field(list(text(80, z.regex(/^[^,]*$/, 'A tag cannot hold a comma.')), 50).optional(), {
      label: 'Tags',
      section: 'More',
      effect: 'inPlace',
      unordered: true,
    }),
    region,
  }),
  options: ['reapply'],
  rules({ templateOpts: template, environmentOpts: environment }) {
    const errors: FieldError[] = []
    if (template && !template.Bin && !template.URL)
      errors.push({
        path: 'templateOpts',
        message: 'Give the template’s text as Bin, or its address as URL.',
      })
    if (environment?.URL) {
      const message = 'Heat fetches no environments, and Sextant fetches nothing. Give its text as Bin.'
      errors.push({ path: 'environmentOpts.URL', message })
    }
    return errors
  },
  outputs: z.object({
    status: output.text('Status', { unlisted: true }),
    statusReason: output.text('Reason', { unlisted: true }),
    description: output.text('Description'),
    templateDescription: output.text('Description', { unlisted: true }),
    outputs: field(
      z.array(
        z.object({
          outputKey: output.text('Name'),
          outputValue: field(z.unknown(), { label: 'Value' }),
          description: output.text('Description'),
          outputError: output.text('Error'),
        }),
      ),
      { label: 'Outputs', unlisted: true },
    ),
    allParameters: field(z.record(z.string(), z.union([z.string(), mask])), {
      label: 'All parameters',
      help: 'As text, with defaults.',
      unlisted: true,
    }),
    fetchedTemplate: output.text('What Heat fetched from the URL', { unlisted: true }),
    capabilities: output.list('Capabilities'),
    notificationTopics: output.list('Notification topics'),
    creationTime: output.time('Created'),
    updatedTime: output.time('Updated'),
  }),
  hasStatus: true,
  columns: ['tags', 'creationTime', 'updatedTime'],
  sort: '-creationTime',
  actions,
  dashboard: 'stack',
  wizard: 'stack',
})
