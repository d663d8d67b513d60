import { formatAmount, type Inputs } from '@sextant/resources'
import { useNavigate } from '@tanstack/react-router'
import { Upload } from 'lucide-react'
import { useId, useState } from 'react'
import { FormProvider, useForm, useWatch } from 'react-hook-form'

import { DiscardGuard } from '../forms/DiscardGuard.tsx'
import { Fields } from '../forms/Fields.tsx'
import { placeErrors, readResource } from '../forms/parts.ts'
import { type FormProps, ResourceForm } from '../forms/ResourceForm.tsx'
import { useFileDrop } from '../forms/use-file-drop.ts'
import { blankForm, readForm } from '../forms/values.ts'
import { useScope, whyReadOnly } from '../hooks/use-scope.ts'
import { links } from '../links.ts'
import { CloseButton, PanelFrame } from '../panel/PanelFrame.tsx'
import { Chooser } from '../stacks/form/Chooser.tsx'
import { Button } from '../ui/Button.tsx'
import { Notice } from '../ui/Notice.tsx'
import { cx } from '../util/cx.ts'
import { createLabel } from '../util/words.ts'
import { HEAD_BYTES, nameFrom, sniff } from './sniff.ts'
import { startUpload } from './uploads.tsx'

type Chosen = ReturnType<typeof sniff> & { file: File }

/** A file is sent at once. An address goes through a plan, like any other new resource. */
export function UploadForm(props: FormProps) {
  const [byAddress, setByAddress] = useState(props.typed !== undefined)
  if (byAddress) return <ResourceForm {...props} />
  return (
    <FileForm
      {...props}
      onAddress={props.unsupported.imageSourceUrl ? undefined : () => setByAddress(true)}
    />
  )
}

function FileForm({ kind, presets, onAddress }: FormProps & { onAddress?: () => void }) {
  const { scope, info } = useScope()
  const navigate = useNavigate()
  const formId = useId()
  const [chosen, setChosen] = useState<Chosen>()
  const [fault, setFault] = useState<string>()
  const form = useForm<Inputs>({
    defaultValues: blankForm(kind, presets),
    resolver: (values) => {
      const { errors } = readResource(kind, values)
      return errors.length > 0 ? { values: {}, errors: placeErrors(errors).placed } : { values, errors: {} }
    },
  })
  const format: unknown = useWatch({ control: form.control, name: 'diskFormat' })

  async function choose([file, another]: File[]) {
    if (!file || another) return setFault('Choose one file at a time.')
    const head = await file
      .slice(0, HEAD_BYTES)
      .arrayBuffer()
      .catch(() => undefined)
    if (!head?.byteLength) return setFault(`${file.name} ${head ? 'is empty' : 'cannot be read as a file'}.`)
    const found = sniff(new Uint8Array(head))
    const options = { shouldValidate: form.formState.isSubmitted }
    if (form.getValues('name') === nameFrom(chosen?.file.name ?? ''))
      form.setValue('name', nameFrom(file.name), options)
    form.setValue('diskFormat', found.format, options)
    setChosen({ ...found, file })
    setFault(undefined)
  }
  const hovering = useFileDrop(({ files }) => void choose([...files]))

  const submit = form.handleSubmit((values) => {
    if (!chosen) return
    startUpload(scope, readForm(kind, values).inputs, chosen.file)
    void navigate({ ...links.panel(), replace: true, ignoreBlocker: true })
  })

  const readOnly = whyReadOnly(info, kind)
  const footer = (
    <>
      <p className="mr-auto text-xs text-muted max-sm:hidden">
        The upload goes on while you work. Keep this tab open.
      </p>
      <CloseButton>Cancel</CloseButton>
      <Button type="submit" form={formId} variant="primary" disabled={readOnly}>
        Upload
      </Button>
    </>
  )
  return (
    <FormProvider {...form}>
      <DiscardGuard dirty={form.formState.isDirty} />
      <PanelFrame title={createLabel(kind)} footer={footer}>
        <form
          id={formId}
          noValidate
          className="space-y-5"
          onSubmit={(event) => {
            setFault(chosen ? undefined : 'Choose the file to upload.')
            void submit(event)
          }}
        >
          {readOnly && <Notice tone="warning">{readOnly}</Notice>}
          <div
            className={cx(
              'flex flex-wrap items-center gap-2 rounded-lg border border-dashed px-3 py-4',
              hovering ? 'border-accent bg-accent-tint' : 'border-edge bg-sunken',
            )}
          >
            <output className="min-w-0 grow basis-48 text-muted wrap-anywhere">
              {chosen
                ? `${chosen.file.name} · ${formatAmount(chosen.file.size, 'bytes')}`
                : 'Drop a disk image here.'}
            </output>
            {onAddress && !chosen && (
              <Button size="small" variant="quiet" onClick={onAddress}>
                Use an address
              </Button>
            )}
            <Chooser takes="file" onFiles={(files) => void choose(files)}>
              <Upload className="size-3.5" />
              {chosen ? 'Choose another' : 'Choose a file'}
            </Chooser>
          </div>
          {fault && (
            <Notice tone="bad" announce="alert">
              {fault}
            </Notice>
          )}
          {chosen?.archive && (
            <Notice tone="warning" announce="status">
              This file is packed with {chosen.archive}, and will not boot as it is. Unpack it first.
            </Notice>
          )}
          {chosen && chosen.format !== format && (
            <Notice tone="warning" announce="status">
              The file looks like {chosen.format}. The cloud may refuse it as another format.
            </Notice>
          )}
          <Fields fields={kind.inputFields.filter(({ name }) => name !== 'imageSourceUrl')} />
        </form>
      </PanelFrame>
    </FormProvider>
  )
}
