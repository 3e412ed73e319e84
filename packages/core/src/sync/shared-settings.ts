/** The settings that a sync carries. */
export const SHARED_SETTINGS = ['name', 'goal', 'model', 'project', 'archived'] as const;
export type SharedSetting = (typeof SHARED_SETTINGS)[number];
