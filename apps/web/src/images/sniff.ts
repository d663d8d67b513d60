/** What a disk image is, by its first bytes: file names often lie, as a qcow2 called .img does. */

const ISO_AT = 0x80_01

/** How much of a file `sniff` wants. */
export const HEAD_BYTES = ISO_AT + 5

type Signature = [name: string, offset: number, bytes: string]

const FORMATS: Signature[] = [
  ['qcow2', 0, 'QFI\xFB'],
  ['vmdk', 0, 'KDMV'],
  ['vmdk', 0, '# Disk DescriptorFile'],
  ['vhdx', 0, 'vhdxfile'],
  ['vhd', 0, 'conectix'],
  ['vdi', 64, '\x7F\x10\xDA\xBE'],
  ['iso', ISO_AT, 'CD001'],
  ['iso', ISO_AT, 'BEA01'],
]

const ARCHIVES: Signature[] = [
  ['gzip', 0, '\x1F\x8B\x08'],
  ['xz', 0, '\xFD7zXZ\0'],
  ['bzip2', 0, 'BZh'],
  ['zstd', 0, '\x28\xB5\x2F\xFD'],
  ['zip', 0, 'PK\x03\x04'],
  ['7z', 0, '7z\xBC\xAF'],
  ['tar', 257, 'ustar'],
]

export function sniff(head: Uint8Array): { format: string; archive?: string } {
  const among = (signatures: Signature[]) =>
    signatures.find(
      ([, at, bytes]) => String.fromCodePoint(...head.subarray(at, at + bytes.length)) === bytes,
    )?.[0]
  const format = among(FORMATS)
  return format ? { format } : { format: 'raw', archive: among(ARCHIVES) }
}

export function nameFrom(fileName: string): string {
  return fileName.replace(/(?<=.)(\.(qcow2?|img|raw|iso|vmdk|vhdx?|vdi|gz|xz|bz2|zst|zip))+$/i, '')
}
