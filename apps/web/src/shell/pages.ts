import { FileCode, GitCompareArrows, History, LayoutDashboard, Map } from 'lucide-react'

import { links } from '../links.ts'

/** The pages about the project as a whole. */
export const PAGES = [
  { label: 'Dashboard', icon: LayoutDashboard, link: links.dashboard },
  { label: 'Map', icon: Map, link: links.map },
  { label: 'Drift', icon: GitCompareArrows, link: links.drift },
  { label: 'Activity', icon: History, link: links.activity },
  { label: 'Programs', icon: FileCode, link: links.programs },
]
