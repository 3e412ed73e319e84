import { createRemote } from '@tierline/client';
import '../browser/page.ts';

Object.assign(lib, { createRemote });
