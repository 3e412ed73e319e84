import { Monitor, Moon, Sun } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { IconButton } from '../ui/button.tsx';
import { readStored, writeStored } from '../ui/storage.ts';

const KEY = 'tierline-studio-theme';
const THEMES = {
  system: { icon: Monitor, next: 'light' },
  light: { icon: Sun, next: 'dark' },
  dark: { icon: Moon, next: 'system' },
} as const;

type Theme = keyof typeof THEMES;

const asTheme = (name: string | null | undefined): Theme =>
  name === 'light' || name === 'dark' ? name : 'system';

function apply(theme: Theme): void {
  if (theme === 'system') delete document.documentElement.dataset.theme;
  else document.documentElement.dataset.theme = theme;
}

export function applyStoredTheme(): void {
  apply(asTheme(readStored(KEY)));
}

export function ThemeButton(): ReactElement {
  const [theme, setTheme] = useState(() => asTheme(document.documentElement.dataset.theme));
  const { icon, next } = THEMES[theme];
  function change(): void {
    apply(next);
    setTheme(next);
    writeStored(KEY, next);
  }
  return <IconButton icon={icon} label={`Theme: ${theme}. Switch to ${next}`} onClick={change} />;
}
