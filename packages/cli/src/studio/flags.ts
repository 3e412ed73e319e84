import type { ServiceFlags } from '../service/service-options.ts';

export interface StudioFlags extends Pick<ServiceFlags, 'db' | 'config' | 'logLevel'> {
  readonly port: number;
  readonly owner?: string;
  readonly model?: readonly string[];
  readonly workspace?: string;
  readonly test?: string;
  readonly python?: boolean;
  readonly sessionLimit?: number;
  readonly projectLimit?: number;
  readonly steps?: number;
  readonly newToken?: boolean;
}
