import '@fontsource-variable/inter/wght.css';
import '@tierline/react/styles.css';
import './styles/base.css';
import './styles/controls.css';
import './styles/surfaces.css';
import './shell/shell.css';
import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './shell/app.tsx';
import { applyStoredTheme } from './shell/theme-button.tsx';

// The server is on this machine, so it is there when the browser is offline. The client retries by itself.
const always = { retry: false, networkMode: 'always' } as const;
const queries = new QueryClient({ defaultOptions: { queries: always, mutations: always } });

applyStoredTheme();
createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queries}>
      <App />
    </QueryClientProvider>
  </StrictMode>,
);
