export const MEMORY = { yaw: 'int' } as const;
